"""A view in; text, HTML and pictures out. Nothing here sees a game's state."""
