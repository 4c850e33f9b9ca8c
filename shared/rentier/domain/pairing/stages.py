"""The settings of one stage of a tournament. What they mean is up to the stage's format, in `formats`."""

from dataclasses import dataclass

from rentier.domain.pairing.tables import FULL_TABLE, LARGEST_TABLE

MOST_ROUNDS = 100


class PlanError(ValueError):
    """A tournament cannot be played this way. The message is for its organiser."""


@dataclass(frozen=True)
class Stage:
    """Zero means the default: as many rounds as the format needs, tables of four, no cut, only the winner advances."""

    format: str
    rounds: int = 0
    table_size: int = FULL_TABLE
    cut: int = 0
    advance: int = 0
    carry: bool = False
    # With too few entrants to fill the cut, only one table's worth go in, so that the stage before still matters.
    shrinks: bool = False
    # What the edition seats. Where that is a full table, one entrant too many makes smaller tables, not a larger one.
    most_seats: int = LARGEST_TABLE

    def __post_init__(self) -> None:
        object.__setattr__(self, "table_size", self.table_size or FULL_TABLE)

    def admitted(self, candidates: int) -> int:
        """How many of them pass the cut into this stage."""
        if self.shrinks and candidates < self.cut:
            return min(candidates, self.table_size)
        return min(candidates, self.cut or candidates)
