"""The partition handler: holds every ladder that is not over, and moves each on."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from rentier.domain.ladder.state import LadderState
from rentier.ladder.aggregate import LadderAggregate, first_entry
from rentier.platform.clock import Clock
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.waits import wait_at_most
from rentier.records.keys import Keyring
from rentier.v1.game_pb2 import Seat
from rentier.v1.ladder_log_pb2 import LadderRecord

_TICK_S = 1


class LadderHandler:
    """All ladders are in one partition, so that one owner can share the runners out among them."""

    def __init__(
        self, lease: PartitionLease, keys: Keyring, clock: Clock, loaded: Sequence[tuple[LadderState, bytes]]
    ) -> None:
        self.lease, self.ladders = lease, dict[str, LadderAggregate]()
        self._keys, self._clock, self._changed = keys, clock, asyncio.Event()
        for state, head in loaded:
            self._hold(state, head)

    def react(self, batch: EntryBatch) -> None:
        """It consumes no topic. A match's result is read when its runner reports."""

    def work(self) -> bool:
        return False

    def open(self, ladder_id: str, opening: LadderRecord, entrants: Sequence[Seat]) -> None:
        entry, state, head = first_entry(ladder_id, opening)
        self._write(ladder_id, entry)
        ladder = self._hold(state, head)
        for seat in entrants:
            ladder.enter(seat, opening.time_ms)

    @asynccontextmanager
    async def changing(self, ladder: LadderAggregate) -> AsyncIterator[None]:
        """On exit, also after a refusal, all is durable, and this instance is known to own the partition still."""
        try:
            async with ladder.lock:
                yield
        finally:
            await self.lease.confirm_ownership()

    async def next_change(self, timeout_s: float) -> None:
        """Waits for a record of any ladder."""
        await wait_at_most(timeout_s, self._changed.wait())

    def _hold(self, state: LadderState, head: bytes) -> LadderAggregate:
        key = self._keys.find(state.opening.host_key)
        ladder = self.ladders[state.id] = LadderAggregate(state, head, key, self._clock, self._write)
        self.lease.spawn(self._keep_moving(ladder))
        return ladder

    async def _keep_moving(self, ladder: LadderAggregate) -> None:
        while not ladder.state.over:
            async with ladder.lock:
                await ladder.move_on()
            await self.next_change(_TICK_S)
        await self.lease.durable()
        del self.ladders[ladder.state.id]

    def _write(self, ladder_id: str, entry: bytes) -> None:
        self.lease.add(ladder_id, entry)
        self._changed.set()
        self._changed = asyncio.Event()
