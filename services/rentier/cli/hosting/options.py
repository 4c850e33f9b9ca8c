"""What `rentier tournament run` was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class RunOptions:
    """The options as they were typed."""

    sheet: Path
    encoding: str | None
    registrations: Sequence[str]
    name: str
    format: str
    rounds: int | None
    rules: str
    seed: int | None
    table_size: int | None = None
    points: Sequence[str] = ()
    tie_breaks: str | None = None
    seeding: str = ""
    unrated: bool = False
    clock: str | None = None
    programs: Sequence[str] = ()
    program_files: Sequence[str] = ()
    trust_programs: bool = False
    allow_missing: bool = False
    program_memory: str = ""
    program_logs: Path | None = None
    gateway: str | None = None
    edition: str = ""
    settings: Sequence[str] = ()
    jobs: int = 1
    columns: Sequence[str] = ()
