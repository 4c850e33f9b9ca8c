"""Raises this process's limit on open files."""

import sys
from contextlib import suppress

_WANTED = 1 << 16


def allow_many_connections() -> None:
    """Each connection is an open file, and many systems allow only 1,024 unless a process asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _WANTED if most == resource.RLIM_INFINITY else min(most, _WANTED)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
