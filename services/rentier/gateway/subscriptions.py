"""Tracks which games, tournaments and players this gateway's streams follow, and passes the news on to them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rentier.gateway.cursors import require_players_own
from rentier.gateway.followed_game import FollowedGame
from rentier.gateway.followed_log import FollowedLog, Notify, read_event
from rentier.gateway.heartbeats import Heartbeats
from rentier.gateway.partition_poller import Attendee, PartitionPoller
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.members import Members, home_of
from rentier.platform.peers import Archive, Games, Tournaments
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import Member, PerformRequest, PerformResponse, Seating, TableNews
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest


class Subscriptions:
    """A player is announced at their home partition, which names their games, and then at each game's partition."""

    def __init__(
        self, log: Log, games: Games, archive: Archive, tournaments: Tournaments, new_id: Callable[[], str]
    ) -> None:
        self._log, self._games, self._archive, self._tournaments = log, games, archive, tournaments
        self._members = Members(Member(id=new_id()))
        self._pollers = [
            PartitionPoller(number, games, self._members, new_id, self._deliver, self._take_seat)
            for number in range(log.partition_count)
        ]
        self._followed_games: dict[str, FollowedGame] = {}
        self._record_readers: dict[str, set[Notify]] = {}  # by game
        self._followed_events: dict[str, FollowedLog] = {}
        self._players: dict[Attendee, dict[Callable[[str], None], None]] = {}
        # The seats for which a player is announced away from home, by player and by game.
        self._games_of: dict[str, list[str]] = {}
        self._players_at: dict[str, list[str]] = {}

    async def run(self) -> None:
        heartbeats, members = Heartbeats(self._games, len(self._pollers)), self._members

        def on_members_changed() -> None:
            heartbeats.take_share(members.me.id, members.gateways, group)
            for poller in self._pollers:
                poller.check_owner()

        async with asyncio.TaskGroup() as group:
            on_members_changed()
            group.create_task(members.run(self._games, on_members_changed))
            for poller in self._pollers:
                group.create_task(poller.run())

    @contextmanager
    def player(self, attendee: Attendee, on_game: Callable[[str], None]) -> Iterator[None]:
        """`on_game` is told the id of each of their games, before any news of it."""
        streams, player_id = self._players.setdefault(attendee, {}), attendee[0]
        streams[on_game], home = None, self._pollers[home_of(self._log, player_id)]
        home.attend(attendee, present=True)
        try:
            yield
        finally:
            del streams[on_game]
            if not streams:
                del self._players[attendee]
                home.attend(attendee, present=False)
                for game_id in self._games_of.get(player_id, [])[:]:
                    if not self._streams_of(player_id, game_id):
                        self._leave_seat(player_id, game_id)

    def follow(self, game_id: str, notify: Notify, *, records: bool = True) -> FollowedGame:
        """Without `records`, the copy may be brought up to date only when a player of this gateway is asked."""
        if (game := self._followed_games.get(game_id)) is None:
            game = self._followed_games[game_id] = FollowedGame(game_id, self._games, self._archive)
        game.readers[notify] = None
        if records:
            self._record_readers.setdefault(game_id, set()).add(notify)
        self._poller_of(game_id).watch(game_id, records=game_id in self._record_readers)
        return game

    def unfollow(self, game_id: str, notify: Notify) -> None:
        game = self._followed_games[game_id]
        del game.readers[notify]
        if readers := self._record_readers.get(game_id):
            readers.discard(notify)
            if not readers:
                del self._record_readers[game_id]
        if game.readers:
            self._poller_of(game_id).watch(game_id, records=game_id in self._record_readers)
            return
        self._followed_games.pop(game_id).close()
        self._poller_of(game_id).unwatch(game_id)
        for player_id in self._players_at.get(game_id, [])[:] if game.over else ():
            self._leave_seat(player_id, game_id)

    @contextmanager
    def game(self, game_id: str, notify: Notify, *, records: bool = True) -> Iterator[FollowedGame]:
        game = self.follow(game_id, notify, records=records)
        try:
            yield game
        finally:
            self.unfollow(game_id, notify)

    async def perform(self, request: PerformRequest) -> PerformResponse:
        """Any news that comes with the outcomes has been passed on when this returns."""
        return await self._pollers[request.partition].perform(request)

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

    def _poller_of(self, game_id: str) -> PartitionPoller:
        return self._pollers[partition_of(self._log, GAMES, game_id).number]

    def _streams_of(self, player_id: str, game_id: str) -> list[Callable[[str], None]]:
        scopes = ("", event_of(game_id), game_id)
        return [on_game for scope in scopes for on_game in self._players.get((player_id, scope), ())]

    def _take_seat(self, seating: Seating) -> None:
        player_id, game_id = seating.player_id, seating.game_id
        if streams := self._streams_of(player_id, game_id):
            if player_id not in (seated := self._players_at.setdefault(game_id, [])):
                seated.append(player_id)
                self._games_of.setdefault(player_id, []).append(game_id)
            self._poller_of(game_id).attend((player_id, game_id), present=True)
            for on_game in streams if seating.is_new else ():  # they are shown it even if it ends at once
                on_game(game_id)

    def _leave_seat(self, player_id: str, game_id: str) -> None:
        self._poller_of(game_id).attend((player_id, game_id), present=False)
        for index, key, value in ((self._games_of, player_id, game_id), (self._players_at, game_id, player_id)):
            index[key].remove(value)
            if not index[key]:
                del index[key]

    def _deliver(self, news: TableNews, epoch: str) -> None:
        game_id = news.game_id
        for seat in news.seats if news.all_seats else ():
            for on_game in self._streams_of(seat.player_id, game_id):
                on_game(game_id)
        if game := self._followed_games.get(game_id):
            if news.nobody_asked:
                game.asked = {}
            else:
                game.apply_news(news, epoch)
