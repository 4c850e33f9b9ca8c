"""The system calls that Python 3.11 lacks."""

import ctypes
import os
from pathlib import Path

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND = 1, 32, 4096
_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")


def enter_namespace(namespace: int) -> None:
    _call("setns", namespace, 0)


def protect_devices() -> None:
    """For root, about to run bubblewrap, which lends the machine's own /dev/null: its owner could change its mode."""
    group = os.getegid()
    _call("unshare", _NEW_USERS | _NEW_MOUNTS)
    for file, text in (("setgroups", "deny"), ("uid_map", "0 0 1"), ("gid_map", f"{group} {group} 1")):
        Path("/proc/self", file).write_text(text)
    for name in _DEVICES:
        path = f"/dev/{name}".encode()
        kept = os.statvfs(path).f_flag & (os.ST_NOSUID | os.ST_NOEXEC)  # a remount may not drop them
        for flags in (_BIND, _BIND | _REMOUNT | _READ_ONLY | kept):
            _call("mount", path, path, None, ctypes.c_ulong(flags), None)


def _call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
