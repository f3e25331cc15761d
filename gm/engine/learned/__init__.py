"""A small neural network that reads a mail too, as a check on the readers that follow rules."""
