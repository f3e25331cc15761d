"""Bytes in and out: mailboxes, finding a person's own text, and composing. Knows no game."""
