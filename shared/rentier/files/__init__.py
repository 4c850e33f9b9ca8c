"""Writes files atomically, and expands ~ in paths. Private."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    """Writes and syncs the file. A crash or a full disk leaves either the new content or the old."""
    final = path.resolve()
    draft = final.with_name(f".rentier-{os.getpid()}.draft")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(final)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    if os.name == "posix":
        folder = os.open(final.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def at_home(path: str | Path) -> Path:
    """With a leading ~ filled in. `Path.expanduser` raises an error for a ~name that is nobody's."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
