"""How starting a cluster fails."""


class ClusterError(Exception):
    """Something is missing, or did not start. The message says what, and needs no traceback."""
