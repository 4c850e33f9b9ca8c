"""A ladder: its state, what may be written to its log next, and its ratings. The host and the audit share it."""
