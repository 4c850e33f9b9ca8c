"""The tournament formats. A new one takes a module with a subclass of `Format`, and a line in `STAGE_FORMATS`."""

from collections.abc import Mapping

from rentier.domain.pairing.formats.base import Format
from rentier.domain.pairing.formats.knockout import Knockout
from rentier.domain.pairing.formats.league import League
from rentier.domain.pairing.formats.lone_game import LoneGame
from rentier.domain.pairing.formats.swiss import FEWEST_ROUNDS, Duplicate, Swiss
from rentier.domain.pairing.stages import PlanError, Stage
from rentier.domain.pairing.tables import FULL_TABLE, LARGEST_TABLE

STAGE_FORMATS: Mapping[str, type[Format]] = {
    "swiss": Swiss,
    "knockout": Knockout,
    "league": League,
    "duplicate": Duplicate,
}
"""By the name that organisers give, and that logs store."""

FORMATS = (*STAGE_FORMATS, "championship")
"""What an organiser can choose for a whole tournament. A championship is Swiss rounds and then a knockout."""

# A lone game is stored as a tournament too, but an organiser cannot choose its format for a stage.
_STORED_FORMATS: Mapping[str, type[Format]] = {**STAGE_FORMATS, "single": LoneGame}


def format_of(stage: Stage) -> Format:
    if stage.format not in _STORED_FORMATS:
        raise PlanError(f"A stage's format is one of {', '.join(STAGE_FORMATS)}, not {stage.format!r}.")
    return _STORED_FORMATS[stage.format](stage)


def stages_of(
    format: str, rounds: int = 0, table_size: int = FULL_TABLE, most_seats: int = LARGEST_TABLE
) -> tuple[Stage, ...]:
    """For a championship, `rounds` are the preliminary ones, and the cut fills one semi-final for each final seat."""
    if format not in FORMATS:
        raise PlanError(f"The format is one of {', '.join(FORMATS)}, not {format!r}.")
    if format in STAGE_FORMATS:
        return (Stage(format, rounds, table_size, most_seats=most_seats),)
    first = Stage("swiss", rounds or FEWEST_ROUNDS, table_size, most_seats=most_seats)
    return first, Stage("knockout", table_size=table_size, cut=first.table_size**2, shrinks=True, most_seats=most_seats)
