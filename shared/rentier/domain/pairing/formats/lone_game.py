"""A lone game: one table, one round, and seats in the order of entry."""

from rentier.domain.pairing.formats.base import Format, Pairing, PairingInput
from rentier.domain.pairing.stages import PlanError

_MOST_SEATS = 10


class LoneGame(Format):
    ranks_by_place = True

    def rounds_for(self, entrants: int) -> int:
        return 1

    def pair(self, given: PairingInput) -> Pairing:
        return [tuple(sorted(given.field))], ()

    @property
    def sizes(self) -> range:
        return range(self.stage.table_size, self.stage.table_size + 1)

    def check(self, *, is_first: bool, is_last: bool) -> None:
        super().check(is_first=is_first, is_last=is_last)
        if self.stage.rounds > 1 or not (is_first and is_last):
            raise PlanError("A lone game has one round and no other stage.")

    def check_table_size(self) -> None:
        if not 2 <= self.stage.table_size <= _MOST_SEATS:
            raise PlanError(f"A table seats 2 to {_MOST_SEATS}, not {self.stage.table_size}.")

    def check_points(self, sizes_with_points: set[int]) -> None:
        """It needs none."""

    def check_field(self, entrants: int) -> None:
        if entrants > self.stage.table_size:
            raise PlanError(f"This game seats {self.stage.table_size}, not {entrants:,}.")
