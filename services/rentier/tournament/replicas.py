"""The states of the tournaments that were asked about lately, each replayed from its records for queries."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from rentier.domain.tournament import TableGame, TournamentState
from rentier.platform.lru import LruCache
from rentier.platform.paging import MOST_LINES
from rentier.platform.slices import free_in_slices, give_way, in_slices
from rentier.text.words import searchable
from rentier.v1.tournament_pb2 import Placed, TournamentRecord
from rentier.v1.tournament_service_pb2 import ReadTournamentRequest, ReadTournamentResponse

Read = Callable[[ReadTournamentRequest], Awaitable[ReadTournamentResponse]]

_MOST_RECORDS = 200_000  # beside those of the largest tournament, which a few small ones must not push out
_OPENING = 1000  # what an event counts for by itself, in records


class Standings(NamedTuple):
    """With the log's length and its number of acts when they were made."""

    lines: Sequence[Placed]
    length: int
    acts: int
    time_ms: int


class TableList(NamedTuple):
    games: Sequence[TableGame]
    byes: Sequence[tuple[int, int]]  # a round, and an entrant


class Replica:
    """A state, which changes only under `reading`, and what has been worked out from it."""

    def __init__(self, first: TournamentRecord) -> None:
        self.state = TournamentState(first)
        self.reading, self.ranking = asyncio.Lock(), asyncio.Lock()
        self.standings: Standings | None = None
        self.rated = b""  # see `large_fields.rank`
        self.table_lists: dict[tuple[int, str, str], TableList] = {}
        self._names: list[tuple[str, str]] = []  # and clubs, as they are searched

    async def take(self, entries: Sequence[bytes]) -> None:
        async for entry in in_slices(entries):
            self.table_lists.clear()
            self.state.apply(TournamentRecord.FromString(entry))

    async def matching(self, search: str, *, clubs: bool) -> set[int]:
        """The numbers of the entrants who have this in their name."""
        async for each in in_slices(self.state.entries[len(self._names) :]):
            self._names.append((searchable(each.entrant.name), searchable(each.club)))
        names, wanted = in_slices(enumerate(self._names)), searchable(search)
        return {number async for number, (name, club) in names if wanted in name or (clubs and wanted in club)}


class Replicas:
    def __init__(self, read: Read) -> None:
        self._read = read
        self._kept = LruCache[str, Replica]()

    @asynccontextmanager
    async def current(self, tournament_id: str) -> AsyncIterator[Replica]:
        """It has all that the log held when this was called, and does not change inside."""
        entries: Sequence[bytes] | None = None
        if (replica := self._kept.get(tournament_id)) is None:
            entries = await self._entries(tournament_id, 0)
            await self._make_room()
            replica = self._kept.get(tournament_id) or Replica(TournamentRecord.FromString(entries[0]))
        self._kept.put(tournament_id, replica)
        async with replica.reading:
            if entries is not None:
                await replica.take(entries[replica.state.length :])
            while entries is None or len(entries) == MOST_LINES:
                if entries:
                    await give_way()
                await replica.take(entries := await self._entries(tournament_id, replica.state.length))
            yield replica

    async def _entries(self, tournament_id: str, from_seq: int) -> Sequence[bytes]:
        return (await self._read(ReadTournamentRequest(tournament_id=tournament_id, from_seq=from_seq))).entries

    async def _make_room(self) -> None:
        largest = max(map(_size_of, self._kept.values()), default=0)
        dropped = self._kept.trim(_MOST_RECORDS + largest, _size_of)
        while dropped:
            await free_in_slices(dropped.pop().state.parts())


def _size_of(replica: Replica) -> int:
    return _OPENING + replica.state.length
