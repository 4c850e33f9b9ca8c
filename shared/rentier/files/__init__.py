"""Writes files atomically, and expands ~ in paths. Private."""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write_whole(path: Path, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    """Writes and syncs the file. A crash or a full disk leaves either the new content or the old."""
    with writing_whole(path, mode) as file:
        file.writelines([content] if isinstance(content, bytes) else content)


@contextmanager
def writing_whole(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """As `write_whole`. The draft is always a new file, so it has `mode` from its first byte on."""
    final = path.resolve()
    draft = draft_of(final)
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(final)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(final.parent)


def draft_of(path: Path) -> Path:
    """Short, whatever the file's name, and different for the files that a process writes at the same time."""
    return path.with_name(f".rentier-{os.getpid()}-{zlib.crc32(os.fsencode(path.name)):08x}.draft")


def sync_folder(path: Path) -> None:
    """Makes the names in it durable."""
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def at_home(path: str | Path) -> Path:
    """With a leading ~ filled in. `Path.expanduser` raises an error for a ~name that is nobody's."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
