"""Pairing, standings and ratings. It is pure: the same results always give the same answer. Private."""
