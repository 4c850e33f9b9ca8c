"""Playing on a server from Python."""
