"""Tracks which games, tournaments and players this gateway's streams follow, and passes the news on to them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product

from rentier.gateway.cursors import require_players_own
from rentier.gateway.followed_game import FollowedGame
from rentier.gateway.followed_log import FollowedLog, Notify, read_event
from rentier.gateway.partition_poller import Attendee, PartitionPoller
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.peers import Archive, Games, Tournaments
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import PerformRequest, PerformResponse, TableNews
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest


class Subscriptions:
    def __init__(
        self, log: Log, games: Games, archive: Archive, tournaments: Tournaments, new_id: Callable[[], str]
    ) -> None:
        self._log, self._games, self._archive, self._tournaments = log, games, archive, tournaments
        self._pollers = [PartitionPoller(number, games, new_id, self._deliver) for number in range(log.partition_count)]
        self._followed_games: dict[str, FollowedGame] = {}
        self._followed_events: dict[str, FollowedLog] = {}
        self._players: dict[Attendee, dict[Callable[[str], None], None]] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for poller in self._pollers:
                group.create_task(poller.run())

    @contextmanager
    def player(self, attendee: Attendee, on_game: Callable[[str], None]) -> Iterator[None]:
        """`on_game` is told the id of each of their games, just before any news of it."""
        streams = self._players.setdefault(attendee, {})
        streams[on_game] = None
        for poller in self._pollers:
            poller.attend(attendee, present=True)
        try:
            yield
        finally:
            del streams[on_game]
            if not streams:
                del self._players[attendee]
                for poller in self._pollers:
                    poller.attend(attendee, present=False)

    def follow(self, game_id: str, notify: Notify, *, records: bool = True) -> FollowedGame:
        """Without `records`, the copy may be brought up to date only when a player of this gateway is asked."""
        if (game := self._followed_games.get(game_id)) is None:
            game = self._followed_games[game_id] = FollowedGame(game_id, self._games, self._archive)
            self._pollers[partition_of(self._log, GAMES, game_id).number].watch(game_id, wanted=True)
        game.readers[notify] = None
        return game

    def unfollow(self, game_id: str, notify: Notify) -> None:
        game = self._followed_games[game_id]
        del game.readers[notify]
        if not game.readers:
            self._followed_games.pop(game_id).close()
            self._pollers[partition_of(self._log, GAMES, game_id).number].watch(game_id, wanted=False)

    @contextmanager
    def game(self, game_id: str, notify: Notify, *, records: bool = True) -> Iterator[FollowedGame]:
        game = self.follow(game_id, notify, records=records)
        try:
            yield game
        finally:
            self.unfollow(game_id, notify)

    async def perform(self, request: PerformRequest) -> PerformResponse:
        """Any news that comes with the outcomes has been passed on when this returns."""
        return await self._games.perform(request)

    @contextmanager
    def event(self, event_id: str, notify: Notify) -> Iterator[FollowedLog]:
        if (event := self._followed_events.get(event_id)) is None:
            event = self._followed_events[event_id] = self._follow_event(event_id)
        event.readers[notify] = None
        try:
            yield event
        finally:
            del event.readers[notify]
            if not event.readers:
                self._followed_events.pop(event_id).close()

    async def check_cursor(self, player_id: str, game_id: str, cursor: int) -> None:
        await require_players_own(self._games, player_id, game_id, cursor)

    def _follow_event(self, event_id: str) -> FollowedLog:
        async def keep_up() -> None:
            while not event.over:
                request = AwaitTournamentRequest(tournament_id=event_id, length=event.length)
                grown = await self._tournaments.await_tournament(request)
                if grown.over or grown.length > event.length:
                    event.grow(grown.length, grown.over)

        event = FollowedLog(partial(read_event, self._tournaments, event_id))
        event.start_task("growth", keep_up)
        return event

    def _deliver(self, news: TableNews, epoch: str) -> None:
        game_id = news.game_id
        for attendee in product([seat.player_id for seat in news.seats], ("", event_of(game_id), game_id)):
            for on_game in self._players.get(attendee, ()):
                on_game(game_id)
        if game := self._followed_games.get(game_id):
            game.apply_news(news, epoch)
