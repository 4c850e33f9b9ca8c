"""Carrying a program's receipts to a file. It writes to a named pipe, and so to no file of the host's."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_BYTES = 8 << 20
_PIPE_BYTES = 1 << 16


class ReceiptPipe:
    """The pipe is in `folder`, under the file's name."""

    def __init__(self, file: Path) -> None:
        self._file, self._temporary = file, TemporaryDirectory(prefix="rentier-receipts-", ignore_cleanup_errors=True)
        self._room = MOST_BYTES - (file.stat().st_size if file.exists() else 0)
        self.folder = Path(self._temporary.name).resolve()
        os.mkfifo(self.folder / file.name, 0o600)
        self._pipe = os.open(self.folder / file.name, os.O_RDWR | os.O_NONBLOCK)

    def take(self) -> None:
        with suppress(OSError):  # nothing has come, or the disk is full
            if chunk := os.read(self._pipe, _PIPE_BYTES)[: max(0, self._room)]:
                self._room -= len(chunk)
                with self._file.open("ab") as file:
                    file.write(chunk)

    def close(self) -> None:
        self.take()
        os.close(self._pipe)
        self._temporary.cleanup()
