"""Tracks who is connected to the games of one partition, and through which gateways."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.subscriber import Subscriber
from rentier.game.unloaded import UnloadedGames
from rentier.platform.clock import steady_clock
from rentier.v1.game_service_pb2 import AttendRequest

_SILENCE_MS = 5000


class Connections:
    """`requeue` is called with each game to which a remark has been added."""

    def __init__(
        self, games: Mapping[str, LiveGame], requeue: Callable[[LiveGame], None], unloaded: UnloadedGames
    ) -> None:
        self.subscribers: dict[str, Subscriber] = {}
        self._games, self._requeue, self._unloaded = games, requeue, unloaded
        self._games_of: defaultdict[str, dict[TimedGame, None]] = defaultdict(dict)
        self._followers: dict[str, list[Subscriber]] = {}

    def add(self, game: LiveGame) -> None:
        self.note(game.id)
        if isinstance(game, TimedGame):
            for player_id, seat in game.seat_of.items():
                self._games_of[player_id][game] = None
                if self._is_connected(player_id, game):
                    game.arrive(seat, game.clock(), connects=True)

    def remove(self, game: LiveGame) -> None:
        self._followers.pop(game.id, None)
        if isinstance(game, TimedGame):
            for player_id in game.seat_of:
                self._games_of[player_id].pop(game, None)
                if not self._games_of[player_id]:
                    del self._games_of[player_id]

    def note(self, game_id: str, entry: bytes = b"") -> None:
        for subscriber in self._followers.get(game_id, ()):
            subscriber.note(game_id, self._games.get(game_id), entry)

    def note_end(self, game_id: str) -> None:
        """Of a game that was not in play here."""
        for subscriber in self.subscribers.values():
            if game_id in subscriber.watched:
                subscriber.note(game_id, None)

    def change(self, subscriber: Subscriber, request: AttendRequest) -> None:
        subscriber.watched.difference_update(request.unwatched)
        subscriber.watched.update(request.watched)
        for game_id in (*request.unwatched, *request.watched):
            if game := self._games.get(game_id):
                self.find_followers(game)
        for game_id in request.watched:
            if game_id in self._unloaded:
                self._unloaded.wake(game_id)
            else:
                subscriber.note(game_id, self._games.get(game_id))
        for attendee in request.arrived:
            subscriber.attendees.add((attendee.player_id, attendee.event_id))
            self._unloaded.wake_games_of(attendee.player_id, attendee.event_id)
            for game, seat in self._seats_of(attendee.player_id, attendee.event_id):
                self.find_followers(game)
                subscriber.note(game.id, game)
                game.arrive(seat, game.clock(), connects=True)
                self._requeue(game)
        for attendee in request.left:
            subscriber.attendees.discard((attendee.player_id, attendee.event_id))
            self._note_leaving(attendee.player_id, attendee.event_id)

    def drop_silent_subscribers(self) -> None:
        now_ms = steady_clock()
        for name in [name for name, each in self.subscribers.items() if now_ms - each.heard_ms > _SILENCE_MS]:
            gone = self.subscribers.pop(name)
            for player_id, event_id in sorted(gone.attendees):
                self._note_leaving(player_id, event_id)
            for game_id in gone.watched & self._games.keys():
                self.find_followers(self._games[game_id])

    def _note_leaving(self, player_id: str, event_id: str) -> None:
        for game, seat in self._seats_of(player_id, event_id):
            self.find_followers(game)
            if not self._is_connected(player_id, game):
                game.depart(seat, game.clock())

    def _seats_of(self, player_id: str, event_id: str) -> Iterator[tuple[TimedGame, int]]:
        for game in self._games_of.get(player_id, ()):
            if event_id in ("", game.tournament_id, game.id):
                yield game, game.seat_of[player_id]

    def _is_connected(self, player_id: str, game: LiveGame) -> bool:
        return any(subscriber.has(player_id, game.id) for subscriber in self.subscribers.values())

    def find_followers(self, game: LiveGame) -> None:
        self._followers[game.id] = [subscriber for subscriber in self.subscribers.values() if subscriber.follows(game)]
