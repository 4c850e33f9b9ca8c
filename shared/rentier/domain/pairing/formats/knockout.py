"""Knockout: the best of each table go on, until one table is left."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rentier.domain.pairing.byes import choose_byes
from rentier.domain.pairing.formats.base import Format, Pairing, PairingInput
from rentier.domain.pairing.history import SeatedRound, Table
from rentier.domain.pairing.seeded import seeded_round
from rentier.domain.pairing.stages import PlanError
from rentier.domain.pairing.tables import table_counts


class Knockout(Format):
    eliminates = True
    ranks_by_place = True

    def rounds_for(self, entrants: int) -> int:
        return self.forecast(entrants)[0]

    def pair(self, given: PairingInput) -> Pairing:
        field, size = given.field, self.stage.table_size
        byes = choose_byes(field, 2 * _half_bracket(len(field)) - len(field) if size == 2 else 0, given.played)
        resting = set(byes)
        order = [each for each in field if each not in resting]
        tables = seeded_round(order, given.earlier_tables(), size, given.clubs_of(order), self.stage.most_seats)
        return [given.seats.arrange(table) for table in tables], byes

    def forecast(self, entrants: int, played: int = 0) -> tuple[int, int]:
        rounds = 0
        while entrants > 1 and (not self.stage.rounds or played + rounds < self.stage.rounds):
            rounds += 1
            is_final = entrants <= self.sizes[-1]
            entrants = _half_bracket(entrants) if self.stage.table_size == 2 else self._survivors(entrants)
            if is_final:
                break
        return rounds, entrants

    def forecast_from_next_round(self, played: Sequence[SeatedRound], field: int) -> tuple[int, int]:
        return self.forecast(field, len(played))

    def forecast_after(self, played: Sequence[SeatedRound], players_in: int) -> tuple[int, int]:
        last = played[-1]
        left = len(last.byes) + self._survivors(last.players - len(last.byes))
        was_final = len(last.tables) == 1 and not last.byes
        return (0, left) if was_final else self.forecast(min(left, players_in), len(played))

    def qualifiers(self, last: SeatedRound, field: list[int], seeding: Sequence[int]) -> list[int]:
        """The winners by seed, then the runners-up by seed, and so on."""
        seeds = {entrant: seed for seed, entrant in enumerate(seeding)}
        places = dict(self._going_on(last, set(field).__contains__, seeds.__getitem__))
        return sorted(places, key=lambda each: (places[each], seeds[each]))

    def has_two_qualifiers(self, last: SeatedRound, is_in: Callable[[int], bool]) -> bool:
        # How many go on does not depend on the seeds.
        return len(list(islice(self._going_on(last, is_in, seed_of=int), 2))) == 2

    def check(self, *, is_first: bool, is_last: bool) -> None:
        super().check(is_first=is_first, is_last=is_last)
        size, advance = self.stage.table_size, self.stage.advance
        if not 0 <= advance < size:
            raise PlanError(f"From a table of {size}, 1 to {size - 1} can advance, not {advance}.")
        if not (is_last or self.stage.rounds):
            raise PlanError(
                "A knockout that is played to its final must come last, so give this one a number of rounds."
            )

    def _advancing(self, seats: int) -> int:
        """Every table loses somebody, so a knockout always ends."""
        return min(self.stage.advance or 1, seats - 1)

    def _survivors(self, seated: int) -> int:
        counts = table_counts(seated, self.stage.table_size, self.stage.most_seats) if seated > 1 else []
        return sum(self._advancing(seats) * count for seats, count in counts)

    def _going_on(
        self, seated: SeatedRound, is_in: Callable[[int], bool], seed_of: Callable[[int], int]
    ) -> Iterator[tuple[int, int]]:
        """Each entrant with their place. It is lazy and starts at the tables that finish last, so two come cheaply."""
        for table in reversed(seated.tables):
            finishers = [each for each in _finishers(table, seed_of) if is_in(each)]
            yield from zip(finishers, range(self._advancing(len(table.seats))), strict=False)
        yield from ((each, 0) for each in seated.byes if is_in(each))


def _finishers(table: Table, seed_of: Callable[[int], int]) -> Sequence[int]:
    """Without a ranking the seeds decide, so that a void table does not leave a hole in the next round."""
    game = table.games.get(0)
    if game and not game.void:
        return game.ranking
    return sorted((each for each in table.seats if not game or each not in game.absent), key=seed_of)


def _half_bracket(entrants: int) -> int:
    """The greatest power of two below `entrants`."""
    return 1 << ((entrants - 1).bit_length() - 1)
