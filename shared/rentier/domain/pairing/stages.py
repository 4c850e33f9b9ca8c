"""The formats, and how long each lasts."""

from dataclasses import dataclass

from rentier.domain.pairing.tables import FULL_TABLE, LARGEST_TABLE, possible_sizes, table_counts

SWISS, KNOCKOUT, LEAGUE, DUPLICATE = "swiss", "knockout", "league", "duplicate"
CHAMPIONSHIP, SINGLE = "championship", "single"
STAGE_FORMATS = (SWISS, KNOCKOUT, LEAGUE, DUPLICATE)
FORMATS = (*STAGE_FORMATS, CHAMPIONSHIP)
MOST_ROUNDS = 100
_FEWEST_ROUNDS = 3
_LARGEST_LONE_GAME = 10


class PlanError(ValueError):
    """A tournament cannot be played this way. The message is for its organiser."""


@dataclass(frozen=True)
class Stage:
    """One part of a tournament. Zero is the usual: the rounds it needs, tables of four, no cut, the winner alone."""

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
        if self.format not in (*STAGE_FORMATS, SINGLE):
            raise PlanError(f"A stage's format is one of {', '.join(STAGE_FORMATS)}, not {self.format!r}.")
        largest = _LARGEST_LONE_GAME if self.format == SINGLE else LARGEST_TABLE
        if not 2 <= self.table_size <= largest:
            raise PlanError(f"A table seats 2 to {largest}, not {self.table_size}.")
        if self.format != SINGLE and self.table_size > self.most_seats:
            raise PlanError(f"A table of this edition seats at most {self.most_seats}, not {self.table_size}.")
        if not 0 <= self.rounds <= MOST_ROUNDS:
            raise PlanError(f"A tournament has 1 to {MOST_ROUNDS} rounds, not {self.rounds}.")
        if self.cut < 0 or self.cut == 1:
            raise PlanError(f"A cut must let at least 2 through, not {self.cut}.")
        if self.advance and self.format != KNOCKOUT:
            raise PlanError(f"Only a knockout has a number who advance from each table, and this is {self.format}.")
        if not 0 <= self.advance < self.table_size:
            raise PlanError(
                f"From a table of {self.table_size}, 1 to {self.table_size - 1} can advance, not {self.advance}."
            )

    @property
    def is_open(self) -> bool:
        """Whether it can seat somebody who was not in its first round."""
        return self.format in (SWISS, DUPLICATE)

    @property
    def sizes(self) -> range:
        """Those that its tables can have."""
        if self.format == SINGLE:
            return range(self.table_size, self.table_size + 1)
        return possible_sizes(self.table_size, self.most_seats)

    def admitted(self, candidates: int) -> int:
        if self.shrinks and candidates < self.cut:
            return min(candidates, self.table_size)
        return min(candidates, self.cut or candidates)

    def advancing(self, seats: int) -> int:
        """Every table of a knockout loses somebody, so it always ends."""
        return min(self.advance or 1, seats - 1)

    def survivors(self, seated: int) -> int:
        """How many go on from a knockout's round with so many at its tables."""
        counts = table_counts(seated, self.table_size, self.most_seats) if seated > 1 else []
        return sum(self.advancing(seats) * count for seats, count in counts)

    def forecast(self, entrants: int, played: int = 0) -> tuple[int, int]:
        """How many rounds a field of this size has before it, and how many entrants they leave in."""
        if entrants < 2:
            return 0, entrants
        if self.format == KNOCKOUT:
            return self._knockout_forecast(entrants, played)
        if self.format == LEAGUE:
            return (self.rounds or league_rounds(entrants, self.table_size, self.most_seats)) - played, entrants
        rounds = 1 if self.format == SINGLE else self.rounds or default_rounds(entrants, self.table_size)
        return rounds - played, entrants

    def _knockout_forecast(self, entrants: int, played: int) -> tuple[int, int]:
        rounds = 0
        while entrants > 1 and (not self.rounds or played + rounds < self.rounds):
            rounds += 1
            final = entrants <= self.sizes[-1]
            entrants = half_bracket(entrants) if self.table_size == 2 else self.survivors(entrants)
            if final:
                break
        return rounds, entrants


def stages_of(
    format: str, rounds: int = 0, table_size: int = FULL_TABLE, most_seats: int = LARGEST_TABLE
) -> tuple[Stage, ...]:
    """For a championship, `rounds` are the preliminary ones, and the cut fills one semi-final for each final seat."""
    if format not in FORMATS:
        raise PlanError(f"The format is one of {', '.join(FORMATS)}, not {format!r}.")
    if format != CHAMPIONSHIP:
        return (Stage(format, rounds, table_size, most_seats=most_seats),)
    first = Stage(SWISS, rounds or _FEWEST_ROUNDS, table_size, most_seats=most_seats)
    return first, Stage(KNOCKOUT, table_size=table_size, cut=first.table_size**2, shrinks=True, most_seats=most_seats)


def default_rounds(entrants: int, table_size: int = FULL_TABLE) -> int:
    """At least three rounds, and enough that only one entrant can win them all."""
    rounds = _FEWEST_ROUNDS
    while table_size**rounds < entrants:
        rounds += 1
    return rounds


def league_rounds(entrants: int, table_size: int, most_seats: int = LARGEST_TABLE) -> int:
    """The fewest rounds that have a meeting for every pair."""
    meetings = sum(seats * (seats - 1) * count for seats, count in table_counts(entrants, table_size, most_seats))
    return -(-entrants * (entrants - 1) // meetings)


def half_bracket(entrants: int) -> int:
    """The greatest power of two below `entrants`."""
    return 1 << ((entrants - 1).bit_length() - 1)
