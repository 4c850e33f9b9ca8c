"""Reads a ladder's roster from a sheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rentier.errors import InputError
from rentier.reports.sheets.choices import how_to_choose
from rentier.reports.sheets.columns import NO_BOT_COLUMN
from rentier.reports.sheets.headings import Role
from rentier.reports.sheets.problems import named, quoted
from rentier.reports.sheets.reading import RefusedSheetError, read_sheet, read_upload
from rentier.reports.sheets.sheet import Sheet
from rentier.v1.ladder_pb2 import RosterRow

COLUMNS = ("name", "first", "last", "id", "email")
"""Those that can be chosen, as in "id=SIS User ID"."""

_UNUSED = ("bot=", "club=", "rating=")


@dataclass(frozen=True)
class Roster:
    """`notes` has a sentence on each thing that was guessed or left out, and `headings` the cells of the header row."""

    rows: tuple[RosterRow, ...]
    notes: tuple[str, ...]
    headings: tuple[str, ...]


def read_roster(path: Path, encoding: str | None = None, columns: Iterable[str] = ()) -> Roster:
    """Raises `InputError` with all that is wrong in its rows."""
    return _roster(path, read_sheet(path, (), encoding=encoding, columns=_choices(columns)))


def read_uploaded_roster(name: str, data: bytes, columns: Iterable[str] = ()) -> Roster:
    """As `read_roster`, for a sheet that is in memory."""
    return _roster(Path(name), read_upload(name, data, (), _choices(columns)))


def _choices(columns: Iterable[str]) -> list[str]:
    given = list(columns)
    for text in given:
        if "=" not in text or text.partition("=")[0].strip().casefold() not in COLUMNS:
            raise InputError(
                f"A roster's column is chosen as in id=HEADING, for one of {', '.join(COLUMNS)}, not {quoted(text)}."
            )
    return [*given, *_UNUSED]


def _roster(path: Path, sheet: Sheet) -> Roster:
    _require_distinct_ids(path, sheet)
    notes = [note for note in sheet.notes if note != NO_BOT_COLUMN]
    lacking = [each.row for each in sheet.entrants if not each.id]
    if len(lacking) == len(sheet.entrants):
        notes.append(f"Found no ids, so the results will have none; {how_to_choose(Role.ID)} names their column.")
    elif lacking:
        notes.append(f"There is no id in {named('row', lacking)}.")
    rows = (RosterRow(name=each.name, roster_id=each.written_id, email=each.email) for each in sheet.entrants)
    return Roster(tuple(rows), tuple(notes), sheet.headings)


def _require_distinct_ids(path: Path, sheet: Sheet) -> None:
    """A ladder knows a row by its id, so it would take two such rows for one person."""
    by_id = defaultdict(list)
    for entrant in sheet.entrants:
        by_id[entrant.id].append(entrant)
    if same := next((entrants for id_, entrants in by_id.items() if id_ and len(entrants) > 1), None):
        refusal = RefusedSheetError(
            f"{path}: {named('row', [each.row for each in same])} have the same id, {quoted(same[0].written_id)}; "
            f"correct one, or choose another column with {how_to_choose(Role.ID)}."
        )
        refusal.headings = sheet.headings
        raise refusal
