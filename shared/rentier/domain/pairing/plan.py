"""What an organiser chooses: stages, points and tie-breaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from types import MappingProxyType

from rentier.domain.pairing.stages import (
    DUPLICATE,
    KNOCKOUT,
    LEAGUE,
    MOST_ROUNDS,
    SINGLE,
    SWISS,
    PlanError,
    Stage,
    league_rounds,
)

# Old tournaments are checked by pairing them again, so any change to who sits where needs a new version.
# Version 2 has matching at tables of two, leagues that keep their timetable, and byes that count in the tie-breaks.
PAIRING_VERSION = 2
# Every size has the same top and the same mean, so an odd-sized table is neither a gift nor a penalty.
POINTS: Mapping[int, tuple[int, ...]] = MappingProxyType(
    {2: (12, 0), 3: (12, 6, 0), 4: (12, 8, 4, 0), 5: (12, 9, 6, 3, 0), 6: (12, 10, 7, 5, 2, 0)}
)
TIE_BREAKS: Mapping[str, str] = MappingProxyType(
    {
        "wins": "the games that one won, and one's byes",
        "opposition": "the mean points of one's opponents at each table, added over the rounds",
        "worth": "one's worth at the end of each game, added up",
        "head_to_head": "how often one finished above the others who are still level, less how often below",
        "best_rounds": "one's points in all rounds but the worst",
        "progress": "one's running total after each round, added up, which favours early points",
        "best_worth": "one's greatest worth at the end of a game",
        "seed": "one's place in the stage before, or in the first stage by rating; the lower wins",
        "lot": "one's place in the draw; the lower wins",
    }
)
DEFAULT_TIE_BREAKS = ("wins", "opposition", "worth", "lot")
_MOST_POINTS = 1_000_000


@dataclass(frozen=True)
class Plan:
    """Raises PlanError if it cannot be played. `points` is by size of table. A chain without `lot` gets it."""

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
        if not 0 <= self.version <= PAIRING_VERSION:
            raise PlanError(f"Pairing version {self.version} needs a newer rentier.")
        _check_stages(self.stages)
        _check_tie_breaks(self.tie_breaks)
        if self.version:
            _check_points(self.points, self.stages)
            self._check_missed_round_points()
        # Version 0 took any points, and its tournaments must still open.
        elif (first := self.stages[0]).format != SINGLE and self.stages != (
            Stage(SWISS, first.rounds, most_seats=first.most_seats),
        ):
            raise PlanError("Pairing version 0 has only lone games, and Swiss rounds at tables of four.")

    def _check_missed_round_points(self) -> None:
        first = self.stages[0]
        win = self.points_at(first.table_size)[0] * (first.table_size if first.format == DUPLICATE else 1)
        if not 0 <= self.missed_round_points <= win:
            raise PlanError(f"A missed round scores from 0 to the {win} of a win, not {self.missed_round_points}.")

    def points_at(self, seats: int) -> Sequence[int]:
        """Only a lone game can lack a row. It then scores one for each player beaten."""
        return self.points.get(seats) or range(seats - 1, -1, -1)

    def rounds_from(self, stage: int, entrants: int) -> int:
        """How many rounds this stage and the later ones take, if so many reach its cut and nobody leaves."""
        total = 0
        for each in self.stages[stage:]:
            rounds, entrants = each.forecast(each.admitted(entrants))
            total += rounds
        return total

    def check_field(self, entrants: int) -> None:
        if entrants < 2:
            raise PlanError(f"A tournament needs at least two entrants, not {entrants}.")
        left = entrants
        for stage in self.stages:
            left, size, most = stage.admitted(left), stage.table_size, stage.most_seats
            if stage.format == SINGLE and left > size:
                raise PlanError(f"This game seats {size}, not {left:,}.")
            if stage.format == LEAGUE and left > 1 and (rounds := league_rounds(left, size, most)) > MOST_ROUNDS:
                raise PlanError(
                    f"A league of {left:,} at tables of {size} takes {rounds:,} rounds and the limit is {MOST_ROUNDS}, "
                    "so play Swiss rounds or make a cut first."
                )
            _, left = stage.forecast(left)
        if (rounds := self.rounds_from(0, entrants)) > MOST_ROUNDS:
            raise PlanError(f"With {entrants:,} entrants this takes {rounds} rounds, and the limit is {MOST_ROUNDS}.")


def _check_stages(stages: Sequence[Stage]) -> None:
    if not stages:
        raise PlanError("A tournament needs at least one stage.")
    if stages[0].cut or stages[0].carry:
        raise PlanError("The first stage has no stage before it, so it can have no cut and carry no points.")
    if any(each.format == SINGLE and (len(stages) > 1 or each.rounds > 1) for each in stages):
        raise PlanError("A lone game has one round and no other stage.")
    if any(each.format == KNOCKOUT and not each.rounds for each in stages[:-1]):
        raise PlanError("A knockout that is played to its final must come last, so give this one a number of rounds.")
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


def _check_points(points: Mapping[int, Sequence[int]], stages: Sequence[Stage]) -> None:
    for size, row in points.items():
        if len(row) != size:
            raise PlanError(f"A table of {size} needs points for {size} places, not {len(row)}.")
        if not all(0 <= each <= _MOST_POINTS for each in row):
            raise PlanError(f"Points are from 0, which is what absence scores, to {_MOST_POINTS:,}, not {list(row)}.")
        if any(worse > better for better, worse in pairwise(row)):
            raise PlanError(f"At a table of {size} a worse place cannot score more, as it does in {list(row)}.")
    for stage in stages:
        if stage.format != SINGLE and (missing := set(stage.sizes).difference(points)):
            raise PlanError(f"Some fields need a table of {min(missing)}, so give points for that size too.")
