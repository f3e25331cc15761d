"""The games. Nothing here has a clock, a network, a database or global randomness."""
