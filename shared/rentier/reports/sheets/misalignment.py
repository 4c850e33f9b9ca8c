"""Finds CSV rows whose cells are not under their headings, because of a stray separator or quote."""

import re
from collections.abc import Collection

from rentier.reports.sheets.columns import Columns
from rentier.reports.sheets.delimited import SEPARATORS
from rentier.reports.sheets.rows import Row

_SEPARATOR = re.compile(f"[{SEPARATORS}]")


def misalignment_in(row: Row, header: Row, columns: Columns, bots: Collection[str]) -> str | None:
    """What is wrong, as the end of a sentence that begins with the row."""
    if row.source is None or header.source is None:
        return None
    if _overflows(row, header, row.source, header.source) and not _name_is_in_place(row, columns, bots):
        return (
            f"has {len(row.cells)} cells but the header has {len(header.cells)}, so the name is unclear; "
            "put quotes round a cell that holds a comma or other separator"
        )
    if columns.bot is None:
        return None
    if len(row.cells) == 1 and _reads_as_entrant(row.cells[0], columns.bot, bots):
        return "separates its cells differently from the header"
    later_lines = (line for cell in row.cells for line in cell.splitlines()[1:])
    if any(_reads_as_entrant(line, columns.bot, bots) for line in later_lines):
        return "has an unclosed quote that swallows the rows after it; close or remove it"
    return None


def _overflows(row: Row, header: Row, source: str, header_source: str) -> bool:
    # Empty cells at the end are mostly padding, but "Reed, Ann" pushes an empty last cell out too.
    surplus = row.cells[len(header.cells) :]
    return any(surplus) or (bool(surplus) and ", " in source and ", " not in header_source and '"' not in source)


def _name_is_in_place(row: Row, columns: Columns, bots: Collection[str]) -> bool:
    """A sound bot cell to the right of the name shows that the surplus arose further on."""
    if columns.bot is None or columns.bot < max(columns.name):
        return False
    if row.cell(columns.bot).casefold() in bots:
        return True
    has_slipped = any(cell.casefold() in bots for cell in row.cells[columns.bot :])
    return not row.cell(columns.bot) and columns.bot == max(columns.name) + 1 and not has_slipped


def _reads_as_entrant(line: str, bot_column: int, bots: Collection[str]) -> bool:
    cells = _SEPARATOR.split(line)
    return len(cells) > max(bot_column, 1) and cells[bot_column].strip().casefold() in bots
