"""Finds, reads, checks and writes edition files. Private."""
