"""What a watchdog is told, and what it reports. Both travel as JSON."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

MOST_RESTARTS = 3


class Instructions(NamedTuple):
    command: Sequence[str]
    environment: dict[str, str]
    memory_bytes: int
    view: dict[str, Any] | None  # what its sandbox shows. A trusted program has none
    layout: dict[str, Any] | None = None  # of its sandbox, if that is not the usual one
    receipts: str = ""  # the file that they are added to, if any
    restarts: int = MOST_RESTARTS
    cpu_s: float = 0  # for all of its starts together. Zero is no limit, and then no time is measured
    wall_s: float = 0  # likewise, without the time that it has lost
    must_stay: bool = False  # whether it fails by exiting with status 0


class Failure(StrEnum):
    CRASH = "crash"
    MEMORY = "memory"
    CPU = "cpu"
    PROCESSES = "processes"
    FILES = "files"
    FAULT = "fault"  # the machine's, and not the program's


class Report(NamedTuple):
    """Either how the program has ended, or how long it has waited for a processor since the last such report."""

    failure: str = ""
    words: str = ""  # a clause that can follow "The program"
    lost_ms: int = 0
