"""Lines of input, read on a thread so that the game can be shown meanwhile."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from threading import Semaphore, Thread

_LONGEST_LINE_BYTES = 4096


@dataclass(frozen=True)
class Typed:
    """With no line, the input has ended."""

    line: str | None


class Keyboard:
    """Reads a line only when one is wanted, so that a script's lines keep until their questions."""

    def __init__(self, deliver: Callable[[Typed], None]) -> None:
        self.is_a_person = os.isatty(0)
        self._deliver, self._wanted = deliver, Semaphore(0)
        Thread(target=self._read, name="rentier-keyboard", daemon=True).start()

    def want_a_line(self) -> None:
        self._wanted.release()

    def _read(self) -> None:
        try:
            # Not sys.stdin, whose lock this thread would still hold as Python exits.
            with open(0, "rb", buffering=0, closefd=False) as keys:
                while self._wanted.acquire() and (line := keys.readline(_LONGEST_LINE_BYTES)):
                    self._deliver(Typed(line.decode(sys.getfilesystemencoding(), "replace").strip()))
        except OSError:
            pass  # a terminal that has hung up has no more to say
        self._deliver(Typed(None))
