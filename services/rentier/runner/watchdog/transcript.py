"""Writes a program's output to its log: the beginning as it comes, and the end once the program has ended."""

import os
import select
import time
from contextlib import suppress

HEAD_BYTES = 256 * 1024
TAIL_BYTES = 32 * 1024
_CHUNK_BYTES = 64 * 1024


class Transcript:
    def __init__(self, file: int) -> None:
        self._file, self._room = file, HEAD_BYTES
        self._tail, self._left_out, self._in_a_line = b"", 0, False

    def take_for(self, output: int, span_s: float, alarm: int) -> None:
        """Takes that long, unless `alarm` can be read. A flood is read slowly, so that it holds up only its maker."""
        until = time.monotonic() + span_s
        while (left_s := until - time.monotonic()) > 0:
            if alarm in select.select([output, alarm], [], [], left_s)[0]:
                return
            if not (self.take(output) and self._room):
                select.select([alarm], [], [], max(0, until - time.monotonic()))
                return

    def take(self, output: int) -> bool:
        """Whether there was anything."""
        chunk = b""
        with suppress(BlockingIOError):
            while len(chunk) < _CHUNK_BYTES and (more := os.read(output, _CHUNK_BYTES - len(chunk))):
                chunk += more
        head, tail = chunk[: self._room], self._tail + chunk[self._room :]
        self._write(head)
        self._room -= len(head)
        self._left_out += max(0, len(tail) - TAIL_BYTES)
        self._tail = tail[-TAIL_BYTES:]
        return bool(chunk)

    def note(self, words: str) -> None:
        """Says what the program did, after all that it has printed."""
        if self._left_out:
            self._say(f"{self._left_out:,} bytes are left out here.")
        self._write(self._tail)
        self._tail, self._left_out = b"", 0
        self._say(f"The program {words}.")

    def _say(self, sentence: str) -> None:
        start = "\n" if self._in_a_line else ""
        self._write(f"{start}[rentier {time.strftime('%H:%M:%S')}] {sentence}\n".encode(errors="replace"))

    def _write(self, content: bytes) -> None:
        if content:
            self._in_a_line = not content.endswith(b"\n")
            with suppress(OSError):  # a full disk is no reason to stop a game
                os.write(self._file, content)
