"""A play-by-email game master."""
