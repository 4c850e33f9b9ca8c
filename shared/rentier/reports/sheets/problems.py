"""The error that refuses a sheet, and the wording of its messages."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rentier.reports.sheets import limits
from rentier.text.words import listed

_ITEMS_SHOWN = 8
_CHARACTERS_SHOWN = 40


class Problem(NamedTuple):
    """`cause` is a sentence without its capital and full stop. `row` only orders the problems."""

    row: int
    cause: str


class SheetError(Exception):
    """One or more causes, raised where the name of the file is not known."""

    def __init__(self, *causes: str) -> None:
        super().__init__(*causes)
        self.causes = causes

    def message(self, path: Path) -> str:
        if len(self.causes) == 1:
            return f"{path}: {self.causes[0]}."
        lines = [f"{path} has {len(self.causes):,} problems:"]
        lines += [f"  {cause}." for cause in self.causes[: limits.PROBLEMS_SHOWN]]
        if len(self.causes) > limits.PROBLEMS_SHOWN:
            lines.append(f"  and {len(self.causes) - limits.PROBLEMS_SHOWN:,} more.")
        return "\n".join(lines)


def quoted(text: str) -> str:
    """A cell as it may be shown on a terminal: short, on one line, and without anyone's e-mail address."""
    words = " ".join("…@…" if "@" in word else word for word in text.split(" "))
    short = words if len(words) <= _CHARACTERS_SHOWN else words[:_CHARACTERS_SHOWN] + "…"
    return '"' + "".join(each if each.isprintable() else ascii(each)[1:-1] for each in short) + '"'


def short_list(items: Sequence[object]) -> str:
    """Such as "2, 4 and 7". A long one ends with "and 12 more"."""
    more = [f"{len(items) - _ITEMS_SHOWN:,} more"] if len(items) > _ITEMS_SHOWN else []
    return listed([*map(str, items[:_ITEMS_SHOWN]), *more])


def named(noun: str, items: Sequence[object]) -> str:
    """Such as "row 3" or "rows 2 and 4"."""
    return f"{noun}{'s' if len(items) > 1 else ''} {short_list(items)}"
