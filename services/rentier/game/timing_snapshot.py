"""What a waiting game holds that its log would not give back, kept while the game is out of memory."""

from typing import NamedTuple

from rentier.game.prompts_and_timeouts import TimedGame
from rentier.v1.game_pb2 import Remark


class TimingSnapshot(NamedTuple):
    """No record of an auction or a pause shows the running clocks, and none shows the remarks that are held back."""

    banks: tuple[int, ...]
    running: tuple[tuple[int, int, int], ...]  # a seat, and its decision's `free_ms` and `since_ms`
    remarks: tuple[bytes, ...]

    @classmethod
    def take_from(cls, game: TimedGame) -> "TimingSnapshot":
        clocks, journal = game.timing.clocks, game.timing.journal
        return cls(
            tuple(clocks.banks),
            tuple((seat, decision.free_ms, decision.since_ms) for seat, decision in clocks.running.items()),
            tuple(remark.SerializeToString() for seat in game.timing.outside for remark in journal.take_kept(seat)),
        )

    def give_to(self, game: TimedGame) -> None:
        clocks = game.timing.clocks
        clocks.banks[:] = self.banks
        for seat, free_ms, since_ms in self.running:
            clocks.running[seat].free_ms, clocks.running[seat].since_ms = free_ms, since_ms
        for remark in self.remarks:
            game.timing.journal.keep(Remark.FromString(remark))
