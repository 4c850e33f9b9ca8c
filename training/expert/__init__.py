"""Fits the weights of `expert`'s evaluation to games that it plays."""
