"""The command line: read arguments, call the host, print.

The host is imported inside each command, since loading it takes most of a second.
"""
