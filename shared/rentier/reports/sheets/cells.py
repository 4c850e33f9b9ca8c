"""Tells from its contents whether a cell or a column holds names, addresses, figures or dates."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from rentier.reports.sheets import limits
from rentier.reports.sheets.rows import Row

_PLACEHOLDERS = {"", "-", "--", "–", "—", "?", "n/a", "na", "none", "null", "unknown", "anonymous", "tbd", "tba"}
_ANSWERS = {"yes", "no", "y", "n", "true", "false", "x"}
_BETWEEN_WORDS = re.compile(r"""[\s<>()\[\],;:"]+""")
_ADDRESS = re.compile(r"[^@]+@[^@.]+(?:\.[^@.]+)*\.[^\W\d_][\w-]+")
_FIGURE = re.compile(r"[-+$€£]?\d[\d.,' ]*[%€]?")
_MOMENT = re.compile(r"(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4})\D{1,4}\d{1,2}:\d\d")
_WORD_OF_A_NAME = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*\.?")
_WORDS_IN_A_NAME = range(2, 6)


def address_in(cell: str) -> str:
    """The e-mail address in a cell, such as "Ann <ann@example.org>". Empty if there is none."""
    words = _BETWEEN_WORDS.split(cell) if "@" in cell else ()
    return next((word for each in words if _ADDRESS.fullmatch(word := each.rstrip("."))), "")


def email_of(cell: str) -> str:
    """As `address_in`, for the e-mail column, where a host without a dot counts too."""
    return address_in(cell) or (cell if re.fullmatch(r"[^@\s]+@[^@\s]+", cell) else "")


def comparable_id(cell: str) -> str:
    """Without leading zeros, which a spreadsheet drops when it saves the file again."""
    return (cell.lstrip("0") or "0") if cell.isdecimal() else cell.casefold()


def is_placeholder(cell: str) -> bool:
    return cell.casefold() in _PLACEHOLDERS


def is_yes_or_no(cell: str) -> bool:
    return cell.casefold() in _ANSWERS


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell))


def is_serial(cell: str, rows: int) -> bool:
    """Whether it could be a number that only counts the rows."""
    return cell.isdecimal() and len(cell) < 8 and int(cell) <= rows


def is_moment(cell: str) -> bool:
    """A date with a time of day, as a form stamps on each answer."""
    return bool(_MOMENT.search(cell))


def is_full_name(cell: str) -> bool:
    """Such as "Ann Reed" or "van Dam, Bo"."""
    words = cell.replace(",", " ").split() if len(cell) <= limits.NAME_CHARACTERS else []
    return (
        len(words) in _WORDS_IN_A_NAME
        and all(map(_WORD_OF_A_NAME.fullmatch, words))
        and sum(not word[0].islower() for word in words) > 1
    )


def _is_a_handle(cell: str) -> bool:
    return len(cell) > 2 and " " not in cell and not (is_figure(cell) or is_yes_or_no(cell))


class Contents:
    """The cells under each heading, but for empty ones and placeholders."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._cells: dict[int, dict[int, str]] = {}
        for row in rows:
            for column, cell in enumerate(row.cells):
                if cell and not is_placeholder(cell):
                    self._cells.setdefault(column, {})[row.number] = cell
        self.columns = sorted(self._cells)
        self._rows = max(map(len, self._cells.values()), default=0)

    def count(self, column: int) -> int:
        return len(self._cells.get(column, ()))

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        times = Counter(self._cells.get(column, {}).values())
        return 2 * sum(times[cell] for cell in times if test(cell)) > times.total()

    def any(self, column: int, test: Callable[[str], object]) -> bool:
        return any(map(test, self._cells.get(column, {}).values()))

    def holds_names(self, column: int) -> bool:
        """People's names mostly differ, as those of towns and courses do not."""
        differ = 3 * len(set(self._cells.get(column, {}).values())) > 2 * self.count(column)
        return differ and self.mostly(column, is_full_name)

    def holds_handles(self, column: int) -> bool:
        """A different single word in most rows, as logins and students' codes are."""
        cells = self._cells.get(column, {}).values()
        if len(cells) < 2 or 2 * len(cells) <= self._rows or not self.mostly(column, _is_a_handle):
            return False
        return 10 * len(set(cells)) > 9 * len(cells)

    def distinct(self, columns: Sequence[int]) -> list[int]:
        """Without those that add nothing to the fullest, such as an empty one, or an address that was typed twice."""
        fullest = max(columns, key=self.count)
        known = self._cells.get(fullest, {})

        def adds(column: int) -> bool:
            cells = self._cells.get(column, {}).items()
            return any(cell.casefold() != known.get(row, "").casefold() for row, cell in cells)

        return [column for column in columns if column == fullest or adds(column)]
