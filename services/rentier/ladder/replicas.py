"""Keeps ladders' states for queries, so that any instance can answer them."""

from functools import partial

from sqlalchemy import Connection

from rentier.domain.ladder.state import LadderState
from rentier.errors import NotFoundError
from rentier.ladder import projection
from rentier.platform.lru import LruCache
from rentier.platform.runtime.projector import Projector
from rentier.v1.ladder_log_pb2 import LadderRecord

_MOST_KEPT = 256
# Past this many records, the snapshot is the shorter way.
_MOST_REPLAYED = 500


class Replicas:
    def __init__(self, projector: Projector) -> None:
        self._projector, self._states = projector, LruCache[str, LadderState]()

    async def state(self, ladder_id: str) -> LadderState:
        """It holds all that was durable before the call, and may move on at the caller's next await."""
        if state := self._states.get(ladder_id):
            news = await self._projector.query(partial(self._news, ladder_id, state.length))
            if len(news) < _MOST_REPLAYED:
                for record in map(LadderRecord.FromString, news):
                    if record.seq == state.length:  # or else another call has been quicker
                        state.apply(record)
                return state
        if (loaded := await self._projector.query(partial(self._load, ladder_id))) is None:
            raise NotFoundError(f"There is no ladder {ladder_id[:80]!r}.")
        self._states.put(ladder_id, loaded[0])
        self._states.trim(_MOST_KEPT)
        return loaded[0]

    def _news(self, ladder_id: str, length: int, connection: Connection) -> list[bytes]:
        self._require_readable(ladder_id, connection)
        return projection.entries_from(ladder_id, length, connection, _MOST_REPLAYED)

    def _load(self, ladder_id: str, connection: Connection) -> tuple[LadderState, bytes] | None:
        self._require_readable(ladder_id, connection)
        return projection.load(ladder_id, connection)

    def _require_readable(self, ladder_id: str, connection: Connection) -> None:
        if damage := self._projector.stopped_streams(connection).get(ladder_id):
            raise damage
