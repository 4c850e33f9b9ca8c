"""Puts services together in a process, with their log, database and keys. Private."""
