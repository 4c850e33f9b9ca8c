"""The games, tournaments and players that this gateway's streams follow."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from rentier.gateway.cursors import require_players_own
from rentier.gateway.followed_game import FollowedGame
from rentier.gateway.followed_log import FollowedLog, Stir
from rentier.gateway.partition_poller import Attendee, PartitionPoller
from rentier.gateway.peers import Archive, Games, Tournaments
from rentier.platform.log import GAMES, Log, partition_of
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import TableNews
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest, ReadTournamentRequest


class Subscriptions:
    def __init__(
        self, log: Log, games: Games, archive: Archive, tournaments: Tournaments, new_id: Callable[[], str]
    ) -> None:
        self._log, self._games, self._archive, self._tournaments = log, games, archive, tournaments
        self._links = [PartitionPoller(number, games, new_id, self._hear) for number in range(log.partition_count)]
        self._tables: dict[str, FollowedGame] = {}
        self._events: dict[str, FollowedLog] = {}
        self._players: dict[Attendee, dict[Callable[[str], None], None]] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for link in self._links:
                group.create_task(link.run())

    @contextmanager
    def player(self, attendee: Attendee, seated: Callable[[str], None]) -> Iterator[None]:
        """`seated` is told the id of each of their games, just before any news of it."""
        streams = self._players.setdefault(attendee, {})
        streams[seated] = None
        for link in self._links:
            link.attend(attendee, present=True)
        try:
            yield
        finally:
            del streams[seated]
            if not streams:
                del self._players[attendee]
                for link in self._links:
                    link.attend(attendee, present=False)

    @contextmanager
    def table(self, game_id: str, stir: Stir) -> Iterator[FollowedGame]:
        link = self._links[partition_of(self._log, GAMES, game_id).number]
        if (table := self._tables.get(game_id)) is None:
            table = self._tables[game_id] = FollowedGame(game_id, self._games, self._archive)
            link.watch(game_id, wanted=True)
        table.readers[stir] = None
        try:
            yield table
        finally:
            del table.readers[stir]
            if not table.readers:
                self._tables.pop(game_id).close()
                link.watch(game_id, wanted=False)

    @contextmanager
    def event(self, event_id: str, stir: Stir) -> Iterator[FollowedLog]:
        if (event := self._events.get(event_id)) is None:
            event = self._events[event_id] = self._follow_event(event_id)
        event.readers[stir] = None
        try:
            yield event
        finally:
            del event.readers[stir]
            if not event.readers:
                self._events.pop(event_id).close()

    async def check_cursor(self, player_id: str, game_id: str, cursor: int) -> None:
        await require_players_own(self._games, player_id, game_id, cursor)

    def _follow_event(self, event_id: str) -> FollowedLog:
        async def read(seq: int) -> Sequence[bytes]:
            request = ReadTournamentRequest(tournament_id=event_id, from_seq=seq)
            return (await self._tournaments.read_tournament(request)).entries

        async def keep_up() -> None:
            while not event.over:
                request = AwaitTournamentRequest(tournament_id=event_id, length=event.length)
                grown = await self._tournaments.await_tournament(request)
                if grown.over or grown.length > event.length:
                    event.grow(grown.length, grown.over)

        event = FollowedLog(read)
        event.send_for("growth", keep_up)
        return event

    def _hear(self, news: TableNews, spell: str) -> None:
        game_id = news.game_id
        for attendee in product([seat.player_id for seat in news.seats], ("", event_of(game_id), game_id)):
            for seated in self._players.get(attendee, ()):
                seated(game_id)
        if table := self._tables.get(game_id):
            table.hear(news, spell)
