"""A temporary folder for one runner. If that is killed, the next runner on the machine removes the folder."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "rentier-runner-"


@contextmanager
def private_folder() -> Iterator[Path]:
    """It is locked while it is in use, which also keeps systemd from clearing it."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError), _locked(folder):
            if folder.stat().st_uid == os.geteuid():
                shutil.rmtree(folder)
    # It gets its name once it is locked, so that no other runner takes it for an abandoned one.
    draft = Path(tempfile.mkdtemp(prefix=f".{_PREFIX}")).resolve()
    with _locked(draft):
        folder = draft.rename(draft.with_name(draft.name[1:]))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    opened = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(opened)
