"""Reads a tournament's or a ladder's TOML file."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from rentier.cli.directing.file_game import game_settings
from rentier.cli.directing.file_mistakes import faults_in
from rentier.cli.directing.file_settings import EventFile, TournamentFile
from rentier.errors import InputError
from rentier.files import at_home
from rentier.files.text import UnreadableTextError, decode
from rentier.files.toml import parse_toml
from rentier.platform.console import warn

_File = TypeVar("_File", bound=EventFile)
_MOST_KB = 256
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


def read_tournament_file(path: Path, rules: str = "", edition: str = "", options: Sequence[str] = ()) -> TournamentFile:
    return read_event_file(TournamentFile, path, rules, edition, options)


def read_event_file(schema: type[_File], path: Path | None, rules: str, edition: str, options: Sequence[str]) -> _File:
    """`rules`, `edition` and `options` replace the file's, if there is one. Raises `InputError` with every fault."""
    faults: list[str] = []
    settings = _normalized(_parse(path, _text_of(path)), faults) if path else {}
    faults += schema.clashes_in(settings)
    settings |= game_settings(schema, settings, path.parent if path else Path(), faults, rules, edition, options)
    try:
        checked = schema.model_validate(settings)
    except ValidationError as error:
        faults += faults_in(schema, error)
    if len(faults) > 1:
        raise InputError("\n  ".join([f"{path} has {len(faults)} problems:", *faults]))
    if faults:
        raise InputError(f"{path}: {faults[0]}")
    return checked


def sheet_beside(path: Path, sheet: str) -> Path:
    """A sheet is named from the folder of the file, which may have been written on Windows."""
    return path.parent / at_home(sheet.replace("\\", "/"))


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_KB * 1024 + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > _MOST_KB * 1024:
        raise InputError(f"{path} is over the limit of {_MOST_KB} KB for a file of settings.")
    try:
        text, encoding = decode(data)
    except UnreadableTextError as error:
        raise InputError(f"{path}: {error}.") from None
    if encoding != "utf-8":
        warn(f"Read {path} as {encoding}, since it is not UTF-8; if its text looks wrong, save it as UTF-8.")
    return text


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        settings = parse_toml(text)
    except ValueError as error:
        raise InputError(f"{path} is not TOML: {error}.") from None
    if not settings:
        raise InputError(f'{path} has no settings; it needs at least a line such as name = "Spring Open".')
    return settings


def _normalized(value: Any, faults: list[str]) -> Any:
    """Settings that look the same must name the same tournament.

    So a key may be in any case, with a dash or a space for an underscore, and text loses its invisible differences.
    """
    if isinstance(value, str):
        return unicodedata.normalize("NFC", _INVISIBLE.sub("", _ODD_SPACES.sub(" ", value)))
    if isinstance(value, list):
        return [_normalized(each, faults) for each in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, each in value.items():
        if (plain := re.sub("[- ]", "_", key.strip().casefold())) in table:
            faults.append(f"{plain[:40]} is given twice.")
        table[plain] = _normalized(each, faults)
    return table
