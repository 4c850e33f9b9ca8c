"""A row of cells, the same whether it came from text or from a workbook."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

# Copying from a web page or a chat brings these along: soft hyphens, zero-width spaces and marks of direction.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")
_SPACES = re.compile("[ \u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]+")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: tuple[str, ...]
    # The row as it stands in a text file. None in a workbook, where no separator can shift a cell.
    source: str | None = None
    # By column, what a workbook holds in place of text, such as "a date".
    unreadable: Mapping[int, str] = field(default_factory=dict)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def tidy(cell: str) -> str:
    """The cell without differences that a person cannot see."""
    if cell.isascii() and "  " not in cell:
        return cell.strip()
    return unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", cell)).strip())
