"""`rentier bot` and `rentier play`."""
