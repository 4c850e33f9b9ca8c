"""The host's own moves in a game: calling time, charging fines, and waiting for a rent to be claimed."""

from collections.abc import Collection, Sequence

from rentier.rules.commands import Command, Fine, TimeUp
from rentier.rules.events import ClaimArose, Event
from rentier.rules.state import State
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameRecord

CLAIM_WINDOW_MS = 3000
_MINUTE_MS = 60_000
_STANDSTILLS = (game_pb2.REMARK_KIND_OUTAGE, game_pb2.REMARK_KIND_RESUMED)


class HostDuties:
    """For a game with outside players. It is rebuilt from the records when a game is resumed."""

    def __init__(self, minutes: int) -> None:
        self._minutes = minutes
        self.time_up_ms = 0  # when time is to be called; zero once it has been, or in a game without minutes
        self.claim_until_ms = 0  # zero unless the table is waiting for a claim
        self._time_has_passed = False
        self._fines: list[int] = []  # the seats that have been fined and not yet charged
        self._claimants: set[int] = set()  # the owners who are still to get their moment

    def note_record(self, record: GameRecord, command: Command | None) -> None:
        if record.seq == 0 and self._minutes:
            self.time_up_ms = record.time_ms + self._minutes * _MINUTE_MS
        for remark in record.remarks:
            if remark.kind == game_pb2.REMARK_KIND_FINED:
                self._fines.append(remark.seat)
            elif remark.kind in _STANDSTILLS:
                self.time_up_ms += remark.span_ms if self.time_up_ms else 0
                self.claim_until_ms = 0  # so that the wait begins afresh
        if isinstance(command, TimeUp):
            self.time_up_ms, self._time_has_passed = 0, False
        elif isinstance(command, Fine) and command.seat in self._fines:
            self._fines.remove(command.seat)

    def follow_claims(
        self,
        state: State,
        record: GameRecord,
        command: Command | None,
        events: Sequence[Event],
        present: Collection[int],
    ) -> bool:
        """`present` are the outside players worth waiting for. Says whether such a wait begins with this record."""
        if not (state.claims or self._claimants):
            return False
        # Only a record that the clock itself has written ends the wait, so no pause or outage can use it up.
        is_the_clocks = command is None and not record.remarks and not record.HasField("orders_given")
        if is_the_clocks and 0 < self.claim_until_ms <= record.time_ms:
            self._claimants.clear()
        self._claimants.update(event.owner for event in events if isinstance(event, ClaimArose))
        self._claimants.intersection_update(present, (claim.owner for claim in state.claims))
        if not (self._claimants and state.is_at_ease):
            self.claim_until_ms = 0
        elif not self.claim_until_ms:
            self.claim_until_ms = record.time_ms + CLAIM_WINDOW_MS
            return True
        return False

    def awaits_claim_of(self, seat: int) -> bool:
        return bool(self.claim_until_ms) and seat in self._claimants

    def claimants(self) -> list[int]:
        """The owners whom the table is waiting for."""
        return sorted(self._claimants) if self.claim_until_ms else []

    def drop_fines(self, state: State) -> list[int]:
        """Takes out those that can never be charged, and returns their seats."""
        if not self._fines:
            return []
        dropped = [seat for seat in self._fines if state.outcome or state.players[seat].out]
        self._fines = [seat for seat in self._fines if seat not in dropped]
        return dropped

    def alarms(self) -> list[int]:
        """When it next needs to be told the time."""
        return [due_ms for due_ms in (self.claim_until_ms, self.time_up_ms * (not self._time_has_passed)) if due_ms]

    def note_time(self, now_ms: int) -> None:
        self._time_has_passed = self._time_has_passed or 0 < self.time_up_ms <= now_ms

    def next_command(self, state: State) -> Command | None:
        if self._time_has_passed:
            return TimeUp()
        if self._fines and state.is_at_ease and not self.claim_until_ms:
            return Fine(self._fines[0])
        return None


class Stopwatch:
    """The time limit of a game among the host's bots, whose log has no journal to show when the host was down."""

    # A longer gap between two moves is taken for an outage, and only this much of it counts.
    _LONGEST_MOVE_MS = 30_000

    def __init__(self, minutes: int) -> None:
        self._left_ms = minutes * _MINUTE_MS
        self._last_ms: int | None = None

    def has_run_out(self, now_ms: int) -> bool:
        last_ms = now_ms if self._last_ms is None else self._last_ms
        self._left_ms -= min(max(0, now_ms - last_ms), self._LONGEST_MOVE_MS)
        self._last_ms = max(now_ms, last_ms)
        return self._left_ms <= 0
