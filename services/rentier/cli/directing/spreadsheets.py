"""Checks and writes the file that a director's -o names."""

from collections.abc import Mapping
from pathlib import Path

from rentier.errors import InputError
from rentier.files import write_whole
from rentier.reports.results.spreadsheets import ENDINGS, Grid, render
from rentier.server.data_folder import DataFolder
from rentier.server.location import Location


def require_writable(path: Path, where: Location) -> None:
    """Call it first, so that a bad path is refused before any act is logged."""
    if path.suffix.casefold() not in ENDINGS:
        raise InputError(f"The ending of {path} says what is written, and must be one of {', '.join(ENDINGS)}.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"{path} cannot be written, as it is {'a folder' if path.is_dir() else 'in no folder'}.")
    if not where.server and DataFolder(where.data).holds(path):
        raise InputError(f"{path} belongs to the data folder; write somewhere else.")


def write(path: Path, grids: Mapping[str, Grid], whole: object, mode: int = 0o666) -> None:
    write_whole(path, render(path.suffix, grids, whole), mode)
