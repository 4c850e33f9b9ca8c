"""Parses a column of ratings, with either decimal mark. A bad one is left out with a note."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from rentier.reports.sheets.problems import named, quoted

_DIGITS = r"[0-9]{1,15}"
_BY_DECIMAL_MARK = {
    mark: re.compile(rf"[-+]?(?:{_DIGITS}|[1-9][0-9]{{0,2}}(?:[{groups} '’][0-9]{{3}}){{1,4}})(?:[{mark}][0-9]+)?")
    for mark, groups in (".,", ",.")
}
# A spreadsheet guards a figure with an apostrophe, or as ="1500".
_GUARDED = re.compile(r"""'(.*)|="(.*)\"""")
_EXPONENT = re.compile(r"[-+]?[0-9](?:[.,][0-9]+)?[eE][-+]?[0-9]{1,2}")


def read_ratings(cells: Mapping[int, str], notes: list[str], *, in_a_workbook: bool) -> dict[int, float]:
    """By row number. "1,500" is read as the rest of the column suggests, or else with a note."""
    readings = {row: _readings(cell) for row, cell in cells.items()}
    marks = {mark for each in readings.values() if len(each) == 1 for mark in each}
    mark = next(iter(marks)) if len(marks) == 1 else "." if in_a_workbook else _likelier_mark(readings.values())
    ratings = {row: each.get(mark, next(iter(each.values()))) for row, each in readings.items() if each}
    ambiguous = [row for row, each in readings.items() if len(set(each.values())) > 1]
    if ambiguous and len(marks) != 1 and not in_a_workbook:
        notes.append(
            f"The rating in {named('row', ambiguous)} can be read in two ways, and {quoted(cells[ambiguous[0]])} was "
            f"taken for {ratings[ambiguous[0]]:g}; if that is wrong, write ratings without a mark for thousands."
        )
    if unread := [row for row in cells if row not in ratings]:
        notes.append(f"Left out the rating in {named('row', unread)}: {quoted(cells[unread[0]])} is not a number.")
    return ratings


def is_a_rating(cell: str) -> bool:
    return bool(_readings(cell))


def _readings(cell: str) -> dict[str, float]:
    """Its value with each decimal mark that fits."""
    if guarded := _GUARDED.fullmatch(cell):
        cell = guarded[1] or guarded[2] or ""
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if _EXPONENT.fullmatch(cell):
        return dict.fromkeys(_BY_DECIMAL_MARK, float(cell.replace(",", ".")))
    return {
        mark: float(re.sub(f"[^-0-9{mark}]", "", cell).replace(mark, "."))
        for mark, form in _BY_DECIMAL_MARK.items()
        if form.fullmatch(cell)
    }


def _likelier_mark(readings: Collection[Mapping[str, float]]) -> str:
    """The one that leaves the ratings most alike in size: beside 980, "1.500" is not one and a half."""

    def spread(mark: str) -> float:
        sizes = [abs(each[mark]) for each in readings if each.get(mark)]
        return round(max(sizes) / min(sizes), 6) if sizes else 0

    return min(_BY_DECIMAL_MARK, key=spread)
