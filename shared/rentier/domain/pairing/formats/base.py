"""The interface of a tournament format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rentier.domain.pairing.history import Entrant, SeatedRound
from rentier.domain.pairing.seats import Seats
from rentier.domain.pairing.stages import MOST_ROUNDS, PlanError, Stage
from rentier.domain.pairing.tables import LARGEST_TABLE

Tables = list[tuple[int, ...]]
Pairing = tuple[Tables, tuple[int, ...]]
"""The tables of a round, each in seat order, and the entrants who have a bye."""


class PairingInput(NamedTuple):
    """All that a format may pair a round from."""

    field: Sequence[int]  # the entrants who play it, best first
    rounds: Sequence[SeatedRound]  # every earlier round
    played: Sequence[SeatedRound]  # those of this stage
    entrants: Sequence[Entrant]
    seats: Seats
    seeded: bool  # whether the field is in order of seeds, and not of points that count in this stage
    version: int  # of the pairing

    def earlier_tables(self) -> Tables:
        return [table.seats for seated in self.rounds for table in seated.tables]

    def clubs_of(self, entrants: Sequence[int]) -> list[str]:
        return [self.entrants[each].club for each in entrants]


class Format(ABC):
    """How one stage is played. A format must give `rounds_for` and `pair`, and overrides whatever else differs."""

    takes_late_entries = False  # whether it can seat somebody who was not in its first round
    eliminates = False  # whether whoever is not seated in a round is out
    ranks_by_place = False  # whether the round reached, and the place in it, count before points
    pairs_by_standing = True  # if not, the field is in order of entry, which saves working out the standings
    rotates_seats = False  # whether a table plays the same dice once for each rotation of its seats

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @abstractmethod
    def rounds_for(self, entrants: int) -> int:
        """How many rounds a field of two or more plays, if the organiser gives no number."""

    @abstractmethod
    def pair(self, given: PairingInput) -> Pairing:
        """The next round. The same input must give the same answer for good, as audits pair old rounds again."""

    @property
    def sizes(self) -> range:
        """The sizes that its tables can have. Withdrawals can leave any number, so every smaller table can occur."""
        size = self.stage.table_size
        return range(2, 3 if size == 2 else min(size + 1, self.stage.most_seats) + 1)

    def games_at(self, seats: int) -> int:
        """How many games a table of this size plays in a round."""
        return seats if self.rotates_seats else 1

    def forecast(self, entrants: int, played: int = 0) -> tuple[int, int]:
        """How many rounds a field of this size has before it, and how many entrants they leave in."""
        if entrants < 2:
            return 0, entrants
        return (self.stage.rounds or self.rounds_for(entrants)) - played, entrants

    def forecast_from_next_round(self, played: Sequence[SeatedRound], field: int) -> tuple[int, int]:
        """As `forecast`, given the size of the next round's field. The first round settles the stage's length."""
        return self.forecast(played[0].players if played else field, len(played))[0], field

    def forecast_after(self, played: Sequence[SeatedRound], players_in: int) -> tuple[int, int]:
        """As `forecast`, while the last of these rounds may still be in play."""
        return self.forecast_from_next_round(played, players_in)

    def qualifiers(self, last: SeatedRound, field: list[int], seeding: Sequence[int]) -> list[int]:
        """Those of `field` who go on from this round, in the order in which its next round is to take them."""
        return field

    def has_two_qualifiers(self, last: SeatedRound, is_in: Callable[[int], bool]) -> bool:
        """Asked after every result, so it must not need the standings. At least two entrants are still in."""
        return True

    # Each check raises `PlanError`.

    def check(self, *, is_first: bool, is_last: bool) -> None:
        """The stage's settings, and its place among the stages."""
        stage = self.stage
        self.check_table_size()
        if not 0 <= stage.rounds <= MOST_ROUNDS:
            raise PlanError(f"A tournament has 1 to {MOST_ROUNDS} rounds, not {stage.rounds}.")
        if stage.cut < 0 or stage.cut == 1:
            raise PlanError(f"A cut must let at least 2 through, not {stage.cut}.")
        if stage.advance and not self.eliminates:
            raise PlanError(f"Only a knockout has a number who advance from each table, and this is {stage.format}.")

    def check_table_size(self) -> None:
        size, most = self.stage.table_size, self.stage.most_seats
        if not 2 <= size <= LARGEST_TABLE:
            raise PlanError(f"A table seats 2 to {LARGEST_TABLE}, not {size}.")
        if size > most:
            raise PlanError(f"A table of this edition seats at most {most}, not {size}.")

    def check_points(self, sizes_with_points: set[int]) -> None:
        if missing := set(self.sizes) - sizes_with_points:
            raise PlanError(f"Some fields need a table of {min(missing)}, so give points for that size too.")

    def check_field(self, entrants: int) -> None:  # noqa: B027
        """Whether so many can play the stage."""
