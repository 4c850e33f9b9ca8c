"""Reads, plays and writes scenario files: a position, fixed dice and cards, steps, and the outcome. Private."""
