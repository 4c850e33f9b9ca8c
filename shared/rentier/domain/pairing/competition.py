"""Takes the entries and results of one tournament, and gives its next round and its standings."""

import pickle
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from math import isfinite
from typing import Any, NamedTuple

from rentier.domain.pairing.formats.base import Format, PairingInput
from rentier.domain.pairing.history import Entrant, SeatedRound, Status, Table, game_of
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.ranking import RankedEntrant, Ranking
from rentier.domain.pairing.ratings import Rated, ratings_after
from rentier.domain.pairing.seats import Seats

_ITEMS_IN_A_PIECE = 500


class Round(NamedTuple):
    """Each table is in seat order. At a `duplicate` table there is one game for each rotation of the seats."""

    stage: int
    tables: list[tuple[int, ...]]
    byes: tuple[int, ...]
    duplicate: bool
    expected_rounds: int


class Competition:
    """Entrants and stages count from 0, rounds and tables from 1. Only `pair` chooses anything."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stage = 0
        self.players_in = 0
        self._entrants: list[Entrant] = []
        self._rounds: list[SeatedRound] = []
        self._formats, self._seats = plan.formats(), Seats()
        self._rounds_before_stage = 0
        # The first round after the last cut. Whoever it did not seat is out.
        self._cut_round = 0
        self._placed: set[int] = set()
        self.rated: Rated = {}

    def enter(
        self,
        lot: int,
        club: str = "",
        seed: float | None = None,
        present: bool = True,
        rating: tuple[float, float] | None = None,
    ) -> int:
        club = " ".join(club.casefold().split())
        seed = seed if seed is not None and isfinite(seed) else None
        self._entrants.append(Entrant(lot, club, seed, rating, self.round, "in" if present else "waiting"))
        self._seats.enter()
        self.players_in += self._is_in(number := len(self._entrants) - 1)
        return number

    def check_in(self, entrant: int) -> None:
        self._set_presence(entrant, "in")

    def withdraw(self, entrant: int) -> None:
        self._set_presence(entrant, "withdrawn")

    def disqualify(self, entrant: int) -> None:
        self._set_presence(entrant, "disqualified")

    def status(self, entrant: int) -> Status:
        known = self._entrants[entrant]
        return "eliminated" if known.presence == "in" and known.cut_round < self._cut_round else known.presence

    @property
    def round(self) -> int:
        return len(self._rounds)

    @property
    def takes_entries(self) -> bool:
        return not self._rounds or (not self._cut_round and self._forecast()[0] > 0)

    @property
    def expected_rounds(self) -> int:
        if not self._rounds:
            return self.plan.rounds_from(0, max(2, self.players_in))
        if not self.has_next_round:
            return self.round
        rounds, left = self._forecast()
        return self.round + rounds + self.plan.rounds_from(self.stage + 1, left)

    @property
    def has_next_round(self) -> bool:
        return self._next_stage() is not None

    @property
    def next_is_cut(self) -> bool:
        stage = self._next_stage()
        return bool(self._rounds) and stage is not None and (stage != self.stage or self._format.eliminates)

    def pair(self) -> Round:
        if (number := self._next_stage()) is None:
            raise ValueError("The tournament has no further round.")
        format, field = self._formats[number], self._field(number)
        played = self._played if number == self.stage else []
        rounds, left = format.forecast_from_next_round(played, len(field))
        expected = self.round + rounds + self.plan.rounds_from(number + 1, left)
        seeded = not played and (not format.stage.carry if number else self.plan.by_rating)
        given = PairingInput(field, self._rounds, played, self._entrants, self._seats, seeded, self.plan.version)
        return Round(number, *format.pair(given), format.rotates_seats, expected)

    def begin_round(self, stage: int) -> None:
        if not self.stage <= stage < len(self.plan.stages):
            raise ValueError(f"Stage {stage} cannot follow stage {self.stage} in a plan of {len(self.plan.stages)}.")
        if stage != self.stage:
            self.stage, self._rounds_before_stage = stage, self.round
        closes = not self._played and (stage > 0 or not self._format.takes_late_entries)
        self._rounds.append(SeatedRound(stage))
        self._placed = set()
        if closes or self._format.eliminates:
            self._cut_round, self.players_in = self.round, 0

    def seat(self, table: int, seats: Sequence[int]) -> None:
        if not self._rounds or table != len(self._rounds[-1].tables) + 1 or len(seats) < 2:
            raise ValueError(f"Table {table} of round {self.round} is out of turn, or has fewer than two seats.")
        self._place(seats)
        self._rounds[-1].tables.append(Table(tuple(seats)))
        if not self._format.rotates_seats:
            self._seats.note(seats)

    def give_bye(self, entrant: int) -> None:
        self._place((entrant,))
        self._rounds[-1].byes.append(entrant)

    def decide(
        self,
        round: int,
        table: int,
        rotation: int,
        ranking: Sequence[int],
        worth: Sequence[int],
        absent: Sequence[int] = (),
    ) -> None:
        """An empty ranking is void. A second result for the same game replaces the first."""
        seated = self._table(round, table)
        rotates = self._formats[self._rounds[round - 1].stage].rotates_seats
        if rotation not in (range(1, len(seated.seats) + 1) if rotates else (0,)):
            raise ValueError(f"Table {table} of round {round} has no rotation {rotation}.")
        seated.games[rotation] = game_of(seated.seats, ranking, worth, absent)
        self._rounds[round - 1].sums = None

    def undecide(self, round: int, table: int) -> None:
        self._table(round, table).games.clear()
        self._rounds[round - 1].sums = None

    def standings(self) -> list[RankedEntrant]:
        return Ranking(self.plan, self._entrants, self._rounds).lines(self.status)

    def ratings(self) -> list[tuple[float, float]]:
        return ratings_after(self._entrants, self._rounds, self.rated)

    def snapshot(self) -> Iterator[bytes]:
        """A copy for another process of the host to pair or rank, in pieces that are each quick to make."""
        outline = copy(self)
        outline._entrants, outline._placed, outline.rated = [], set(), {}
        outline._rounds = [replace(each, tables=[], sums=None) for each in self._rounds]
        yield pickle.dumps(outline)
        for number, items in enumerate(self.long_lists()):
            for start in range(0, len(items), _ITEMS_IN_A_PIECE):
                yield pickle.dumps((number, items[start : start + _ITEMS_IN_A_PIECE]))

    @staticmethod
    def from_snapshot(pieces: Iterator[bytes]) -> "Competition":
        competition: Competition = pickle.loads(next(pieces))
        lists = competition.long_lists()
        for number, items in map(pickle.loads, pieces):
            lists[number] += items
        return competition

    def long_lists(self) -> list[list[Any]]:
        return [self._entrants, *(each.tables for each in self._rounds)]

    @property
    def _format(self) -> Format:
        return self._formats[self.stage]

    @property
    def _played(self) -> list[SeatedRound]:
        """The rounds of this stage."""
        return self._rounds[self._rounds_before_stage :]

    def _is_in(self, entrant: int) -> bool:
        known = self._entrants[entrant]
        return known.presence == "in" and known.cut_round == self._cut_round

    def _set_presence(self, entrant: int, presence: Status) -> None:
        if self._entrants[entrant].presence != "disqualified":
            self.players_in -= self._is_in(entrant)
            self._entrants[entrant].presence = presence
            self.players_in += self._is_in(entrant)

    def _place(self, entrants: Sequence[int]) -> None:
        if not self._rounds or min(entrants) < 0 or max(entrants) >= len(self._entrants):
            raise ValueError(f"Round {self.round} cannot seat {tuple(entrants)}, for want of a round or an entry.")
        if len(set(entrants) - self._placed) < len(entrants):
            raise ValueError(f"One of {tuple(entrants)} already has a place in round {self.round}.")
        self._placed.update(entrants)
        self._rounds[-1].players += len(entrants)
        self._rounds[-1].sums = None
        for each in entrants:
            if (known := self._entrants[each]).cut_round != self._cut_round:
                known.cut_round = self._cut_round
                self.players_in += known.presence == "in"

    def _table(self, round: int, table: int) -> Table:
        if not (0 < round <= self.round and 0 < table <= len(self._rounds[round - 1].tables)):
            raise ValueError(f"Round {round} has no table {table}.")
        return self._rounds[round - 1].tables[table - 1]

    def _forecast(self) -> tuple[int, int]:
        """How many rounds this stage has left to seat, and how many entrants they should leave in."""
        return self._format.forecast_after(self._played, self.players_in)

    def _next_stage(self) -> int | None:
        if self.players_in < 2:
            return None
        if not self._rounds:
            return 0
        if not self._format.has_two_qualifiers(self._rounds[-1], self._is_in):
            return None
        if self._forecast()[0] > 0:
            return self.stage
        return self.stage + 1 if self.stage + 1 < len(self.plan.stages) else None

    def _field(self, number: int) -> list[int]:
        """Who plays the next round, which is of stage `number`, best first."""
        if number == self.stage and not self._format.pairs_by_standing:
            return list(filter(self._is_in, range(len(self._entrants))))
        ranking = Ranking(self.plan, self._entrants, self._rounds)
        if not self._rounds:
            return list(filter(self._is_in, ranking.seeding))
        standing = list(filter(self._is_in, ranking.order))
        qualifiers = self._format.qualifiers(self._rounds[-1], standing, ranking.seeding)
        if number == self.stage:
            return qualifiers
        admitted = self.plan.stages[number].admitted(len(qualifiers))
        return list(filter(set(qualifiers).__contains__, standing))[:admitted]
