"""Checks and compares names, and words numbers and lists in English. Private."""
