"""A second reader, learned from labelled replies, and how its opinion is weighed."""
