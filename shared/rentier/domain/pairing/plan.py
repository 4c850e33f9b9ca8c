"""A tournament's stages, points and tie-breaks, and the checks on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from types import MappingProxyType

from rentier.domain.pairing.formats import format_of
from rentier.domain.pairing.formats.base import Format
from rentier.domain.pairing.stages import MOST_ROUNDS, PlanError, Stage
from rentier.domain.pairing.tie_breaks import DEFAULT_TIE_BREAKS, TIE_BREAKS

# Old tournaments are checked by pairing them again, so any change to who sits where needs a new version.
# Version 2 has matching at tables of two, leagues that keep their timetable, and byes that count in the tie-breaks.
PAIRING_VERSION = 2
# Every size has the same top and the same mean, so an odd-sized table is neither a gift nor a penalty.
POINTS: Mapping[int, tuple[int, ...]] = MappingProxyType(
    {2: (12, 0), 3: (12, 6, 0), 4: (12, 8, 4, 0), 5: (12, 9, 6, 3, 0), 6: (12, 10, 7, 5, 2, 0)}
)
_MOST_POINTS = 1_000_000


@dataclass(frozen=True)
class Plan:
    """Raises PlanError if it cannot be played. `points` is by size of table. `lot` ends the tie-breaks."""

    stages: Sequence[Stage]
    points: Mapping[int, Sequence[int]] = field(default_factory=lambda: POINTS)
    tie_breaks: Sequence[str] = DEFAULT_TIE_BREAKS
    missed_round_points: int = 0
    by_rating: bool = False
    version: int = PAIRING_VERSION

    def __post_init__(self) -> None:
        chain = tuple(self.tie_breaks)
        object.__setattr__(self, "stages", tuple(self.stages))
        object.__setattr__(self, "points", {size: tuple(row) for size, row in self.points.items()})
        object.__setattr__(self, "tie_breaks", chain if "lot" in chain else (*chain, "lot"))
        if self.version > PAIRING_VERSION:
            raise PlanError(f"Pairing version {self.version} needs a newer rentier.")
        if self.version < 1:
            raise PlanError(f"Pairing version {self.version} is from before the first release, and cannot be read.")
        formats = self.formats()
        for number, each in enumerate(formats, start=1):
            each.check(is_first=number == 1, is_last=number == len(formats))
        _check_stages(self.stages)
        _check_tie_breaks(self.tie_breaks)
        _check_points(self.points)
        for each in formats:
            each.check_points(set(self.points))
        self._check_missed_round_points(formats[0])

    def formats(self) -> list[Format]:
        """A new one for each stage."""
        return [format_of(stage) for stage in self.stages]

    @property
    def repeats_dice(self) -> bool:
        """Whether any table plays the same dice again, so that a person could remember them."""
        return any(each.rotates_seats for each in self.formats())

    def _check_missed_round_points(self, first: Format) -> None:
        win = self.points_at(first.stage.table_size)[0] * first.games_at(first.stage.table_size)
        if not 0 <= self.missed_round_points <= win:
            raise PlanError(f"A missed round scores from 0 to the {win} of a win, not {self.missed_round_points}.")

    def points_at(self, seats: int) -> Sequence[int]:
        """Only a lone game can lack a row. It then scores one for each player beaten."""
        return self.points.get(seats) or range(seats - 1, -1, -1)

    def rounds_from(self, stage: int, entrants: int) -> int:
        """How many rounds this stage and the later ones take, if so many reach its cut and nobody leaves."""
        total = 0
        for each in self.stages[stage:]:
            rounds, entrants = format_of(each).forecast(each.admitted(entrants))
            total += rounds
        return total

    def check_field(self, entrants: int) -> None:
        if entrants < 2:
            raise PlanError(f"A tournament needs at least two entrants, not {entrants}.")
        left = entrants
        for each in self.formats():
            left = each.stage.admitted(left)
            each.check_field(left)
            _, left = each.forecast(left)
        if (rounds := self.rounds_from(0, entrants)) > MOST_ROUNDS:
            raise PlanError(f"With {entrants:,} entrants this takes {rounds} rounds, and the limit is {MOST_ROUNDS}.")


def _check_stages(stages: Sequence[Stage]) -> None:
    if not stages:
        raise PlanError("A tournament needs at least one stage.")
    if stages[0].cut or stages[0].carry:
        raise PlanError("The first stage has no stage before it, so it can have no cut and carry no points.")
    for earlier, later in pairwise(each.cut for each in stages if each.cut):
        if later > earlier:
            raise PlanError(f"A cut to {later} cannot follow a cut to {earlier}.")
    if (rounds := sum(each.rounds or 1 for each in stages)) > MOST_ROUNDS:
        raise PlanError(f"These stages take at least {rounds} rounds, and the limit is {MOST_ROUNDS}.")


def _check_tie_breaks(chain: Sequence[str]) -> None:
    for name in chain:
        if name not in TIE_BREAKS:
            raise PlanError(f"A tie-break is one of {', '.join(TIE_BREAKS)}, not {name!r}.")
        if chain.count(name) > 1:
            raise PlanError(f"The tie-break {name} is named twice.")
    if chain[-1] != "lot":
        raise PlanError("The lot leaves no ties, so it must be the last tie-break.")


def _check_points(points: Mapping[int, Sequence[int]]) -> None:
    for size, row in points.items():
        if len(row) != size:
            raise PlanError(f"A table of {size} needs points for {size} places, not {len(row)}.")
        if not all(0 <= each <= _MOST_POINTS for each in row):
            raise PlanError(f"Points are from 0, which is what absence scores, to {_MOST_POINTS:,}, not {list(row)}.")
        if any(worse > better for better, worse in pairwise(row)):
            raise PlanError(f"At a table of {size} a worse place cannot score more, as it does in {list(row)}.")
