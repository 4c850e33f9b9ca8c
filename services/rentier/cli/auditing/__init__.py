"""The commands that answer from a log, which may be an exported file or a stored one."""
