"""Reading a tournament's TOML file, as editors really save it."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rentier.cli.directing.file_game import game_settings
from rentier.cli.directing.file_mistakes import clashes_in, faults_in
from rentier.cli.directing.file_settings import TournamentFile
from rentier.errors import InputError
from rentier.files import at_home
from rentier.files.toml import parse_toml
from rentier.platform.console import warn
from rentier.reports.sheets.decoding import decode
from rentier.reports.sheets.problems import SheetError

_MOST_KB = 256
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_CURLED = str.maketrans("“”„‘’", '"""\'\'')


def read_plan(path: Path, rules: str = "", edition: str = "", options: Sequence[str] = ()) -> TournamentFile:
    """The last three are from the command line, and replace the file's. Raises `InputError` with every fault."""
    faults: list[str] = []
    settings = _with_plain_keys(_parse(path, _text_of(path)), faults)
    faults += clashes_in(settings)
    settings |= game_settings(settings, path.parent, faults, rules, edition, options)
    try:
        plan = TournamentFile.model_validate(settings)
    except ValidationError as error:
        faults += faults_in(error)
    if len(faults) > 1:
        raise InputError("\n  ".join([f"{path} has {len(faults)} problems:", *faults]))
    if faults:
        raise InputError(f"{path}: {faults[0]}")
    return plan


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
        raise InputError(f"{path} is over the limit of {_MOST_KB} KB for a tournament's file.")
    guesses: list[str] = []
    try:
        text = decode(data, None, guesses)
    except SheetError:
        raise InputError(f"{path} is not text in any one encoding; save it as UTF-8.") from None
    if guesses and not text.isascii():
        warn(f"The encoding of {path} had to be guessed; if its title looks wrong, save it as UTF-8.")
    text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", re.sub("\r\n?", "\n", text)))
    return unicodedata.normalize("NFC", text)


def _parse(path: Path, text: str) -> dict[str, Any]:
    """Curled quotes are made straight only in a line that fails, so that those in a title are kept."""
    lines = text.split("\n")
    while True:
        try:
            settings = parse_toml("\n".join(lines))
        except ValueError as error:
            found = re.search(r"at line (\d+)", str(error))
            at = int(found[1]) - 1 if found else len(lines) - 1
            if lines[at] == (straight := lines[at].translate(_CURLED)):
                raise InputError(f"{path} is not TOML: {error}{_advice(lines[at])}.") from None
            lines[at] = straight
        else:
            if not settings:
                raise InputError(f'{path} has no settings; it needs at least a line such as name = "Spring Open".')
            return settings


def _advice(line: str) -> str:
    if "\\" in line:
        return "; write a path with / in place of \\"
    if re.search(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?!:)", line):
        return "; a time needs its seconds, as in 14:30:00"
    if re.search(r"=\s*[^\s\"'\[{]", line):
        return '; text and times such as "90s" go in quotes, and true and false in small letters'
    return ""


def _with_plain_keys(value: Any, faults: list[str]) -> Any:
    """Letter case makes no difference to a key, nor does a dash or a space in place of an underscore."""
    if isinstance(value, list):
        return [_with_plain_keys(each, faults) for each in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, each in value.items():
        if (plain := re.sub("[- ]", "_", key.strip().casefold())) in table:
            faults.append(f"{plain[:40]} is given twice.")
        table[plain] = _with_plain_keys(each, faults)
    return table
