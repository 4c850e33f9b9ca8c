"""The error that is raised when a cluster does not start."""


class ClusterError(Exception):
    """Something is missing, or did not start. The message says what, and needs no traceback."""
