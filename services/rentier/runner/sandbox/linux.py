"""The system calls that Python 3.11 lacks."""

import ctypes
import os
from collections.abc import Iterable
from pathlib import Path

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND = 1, 32, 4096


def enter_namespace(namespace: int) -> None:
    _call("setns", namespace, 0)


def make_read_only(files: Iterable[str]) -> None:
    """For this process and those that it starts. A device can still be written to, but its mode cannot be changed."""
    user, group = os.geteuid(), os.getegid()
    _call("unshare", _NEW_USERS | _NEW_MOUNTS)
    for file, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
        Path("/proc/self", file).write_text(text)
    for path in map(os.fsencode, files):
        kept = os.statvfs(path).f_flag & (os.ST_NOSUID | os.ST_NODEV | os.ST_NOEXEC)  # a remount may not drop them
        for flags in (_BIND, _BIND | _REMOUNT | _READ_ONLY | kept):
            _call("mount", path, path, None, ctypes.c_ulong(flags), None)


def _call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
