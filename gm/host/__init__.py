"""What the service does. It knows games only through `gm.rules.game` and `kinds.py`."""
