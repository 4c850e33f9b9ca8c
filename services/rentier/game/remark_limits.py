"""Limits the remarks in a game's log, so that no client can make it grow without end."""

from collections import Counter

from rentier.v1.game_pb2 import REMARK_KIND_LATE, Remark

MOST_OF_A_KIND = 50


class Journal:
    """Past a seat's bound only its latest remark of each kind is kept, and that is entered with its next timeout."""

    def __init__(self) -> None:
        self._entered: Counter[tuple[int, int]] = Counter()
        self._kept: dict[tuple[int, int], Remark] = {}
        self._late_for: set[tuple[int, int]] = set()

    def note_entered(self, remark: Remark) -> None:
        if not remark.command_id:  # one that stops an action follows a move, so the limit on those bounds it
            self._entered[remark.seat, remark.kind] += 1
        if remark.kind == REMARK_KIND_LATE:
            self._late_for.add((remark.seat, remark.prompt_id))

    def is_first_late(self, remark: Remark) -> bool:
        """There is always room for that, since it takes a timeout."""
        return (remark.seat, remark.prompt_id) not in self._late_for

    def has_room_for(self, remark: Remark) -> bool:
        return self._entered[remark.seat, remark.kind] < MOST_OF_A_KIND

    def keep(self, remark: Remark) -> None:
        if earlier := self._kept.get((remark.seat, remark.kind)):
            remark.left_out = earlier.left_out + 1
        self._kept[remark.seat, remark.kind] = remark

    def take_kept(self, seat: int) -> list[Remark]:
        return [self._kept.pop(key) for key in list(self._kept) if key[0] == seat]
