"""Counts the games from which each of a tournament's entrants was absent."""

from collections import Counter
from collections.abc import Collection, Sequence

from rentier.text.words import counted
from rentier.v1.tournament_service_pb2 import TableLine

_MOST_TOLD = 50


def absences_by_name(tables: Sequence[TableLine]) -> Counter[str]:
    """The games that each entrant never came to, or was taken out of. Being left out of a ruling is no absence."""
    return Counter(name for table in tables if not table.ruled for name in table.absent)


def absences_in_words(tables: Sequence[TableLine], only: Collection[str] | None = None) -> list[str]:
    """Of everybody, or `only` of these names. Those who missed the most games come first."""
    absences = [each for each in absences_by_name(tables).most_common() if only is None or each[0] in only]
    seated = Counter(name for table in tables for name in table.seats)
    lines = [
        f"{name} was absent from {count:,} of {counted(seated[name], 'game')}, and scored nothing there."
        for name, count in absences[:_MOST_TOLD]
    ]
    if len(absences) > _MOST_TOLD:
        lines.append(f"{len(absences) - _MOST_TOLD:,} more were absent; --json has all.")
    return lines
