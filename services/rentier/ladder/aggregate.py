"""Writes the records of one ladder that is not over."""

import asyncio
import logging
from collections.abc import Callable
from hashlib import sha256

from rentier.domain.ladder import checks, next_records
from rentier.domain.ladder.state import LadderState
from rentier.platform.clock import Clock
from rentier.platform.slices import result_in_slices
from rentier.records.chain import Chain
from rentier.records.keys import HostKey
from rentier.v1.game_pb2 import Seat
from rentier.v1.ladder_log_pb2 import (
    MATCH_KIND_TRIAL,
    LadderAct,
    LadderClosing,
    LadderRecord,
    Match,
    MatchEnded,
    Submitted,
)
from rentier.v1.ladder_pb2 import Version

_logger = logging.getLogger(__name__)


class LadderAggregate:
    """Hold `lock` for every change, since some steps await: a fit of the ratings, or a write to the private store.

    Without its `key` it plays no match, and can only be called off.
    """

    def __init__(
        self, state: LadderState, head: bytes, key: HostKey | None, clock: Clock, write: Callable[[str, bytes], None]
    ) -> None:
        self.state, self.key, self.lock = state, key, asyncio.Lock()
        self._clock, self._write, self._chain = clock, write, Chain(state.id)
        self._chain.seq, self._chain.head = state.length, head

    def enter(self, seat: Seat, now_ms: int) -> None:
        checks.check_entry(self.state, seat, now_ms)
        self._record(LadderRecord(entered=seat), now_ms)

    def repeat_of(self, player_id: str, code_hash: bytes) -> Version | None:
        """The entrant's latest submission, if it has this code and there would be no point in trying it again."""
        latest = next(reversed(self.state.versions_of[player_id]), None)
        if latest and latest.code_hash == code_hash and (latest.chosen or latest.version in self.state.pending):
            return latest
        return None

    def submit(self, player_id: str, code_hash: bytes, size_bytes: int) -> Version:
        checks.check_submission(self.state, player_id, now_ms := self._clock())
        number = len(self.state.versions) + 1
        submitted = Submitted(version=number, player_id=player_id, code_hash=code_hash, size_bytes=size_bytes)
        self._record(LadderRecord(submitted=submitted), now_ms)
        return self.state.versions[number]

    def draw(self, match: Match, now_ms: int) -> None:
        self._record(LadderRecord(match_drawn=match), now_ms)

    def end(self, ended: MatchEnded) -> None:
        """For a match that is in play."""
        match = self.state.in_play[ended.number]
        self._record(LadderRecord(match_ended=ended), self._clock())
        if match.kind == MATCH_KIND_TRIAL and not ended.void_reason and match.versions[0] in self.state.pending:
            self._record(LadderRecord(tried=next_records.verdict(match.versions[0], ended)), self._clock())

    def direct(self, act: LadderAct) -> list[int]:
        """Returns the matches that it has made void."""
        if not checks.changes_anything(self.state, act, now_ms := self._clock()):
            return []
        for number in (void := list(self.state.in_play) if act.cancel else []):
            self.end(MatchEnded(number=number, void_reason="the ladder was called off"))
        self._record(LadderRecord(act=act), now_ms)
        if act.cancel:
            self._record(LadderRecord(closing=LadderClosing(cancel_reason=act.why)), now_ms)
        return void

    async def move_on(self) -> None:
        """Rates, begins the final and closes, as each falls due."""
        if next_records.ratings_are_due(self.state):
            self._record(LadderRecord(rated=await result_in_slices(next_records.ratings(self.state))), self._clock())
        while self.key and (record := next_records.next_phase(self.state, now_ms := self._clock())):
            self._record(record, now_ms)

    def _record(self, record: LadderRecord, now_ms: int) -> None:
        record.time_ms = now_ms
        self._put(self._chain.link(record.SerializeToString()))
        if record.HasField("closing"):
            self._put(self._chain.seal(self.key) if self.key else self._chain.end_unsigned())
            _logger.info("A ladder is over.", extra={"ladder": self.state.id})

    def _put(self, entry: bytes) -> None:
        self.state.apply(LadderRecord.FromString(entry))
        self._write(self.state.id, entry)


def first_entry(ladder_id: str, opening: LadderRecord) -> tuple[bytes, LadderState, bytes]:
    """The entry, the state after it, and its hash."""
    entry = Chain(ladder_id).link(opening.SerializeToString())
    return entry, LadderState.opened(LadderRecord.FromString(entry)), sha256(entry).digest()
