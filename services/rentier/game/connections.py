"""Who is connected to the games of one partition, through which gateways."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from rentier.game.live_game import LiveGame
from rentier.game.subscriber import Subscriber
from rentier.game.timed_game import TimedGame
from rentier.platform.clock import steady_clock
from rentier.v1.game_service_pb2 import AttendRequest

_SILENCE_MS = 5000


class Connections:
    """`stir` is told of each game in which it has entered a remark."""

    def __init__(self, matches: Mapping[str, LiveGame], stir: Callable[[LiveGame], None]) -> None:
        self.listeners: dict[str, Subscriber] = {}
        self._matches, self._stir = matches, stir
        self._games_of: defaultdict[str, dict[TimedGame, None]] = defaultdict(dict)
        self._followers: dict[str, list[Subscriber]] = {}

    def admit(self, match: LiveGame) -> None:
        self.note(match.id)
        if isinstance(match, TimedGame):
            for player_id, seat in match.seat_of.items():
                self._games_of[player_id][match] = None
                if self._is_connected(player_id, match):
                    match.arrive(seat, match.clock(), connects=True)

    def dismiss(self, match: LiveGame) -> None:
        self._followers.pop(match.id, None)
        if isinstance(match, TimedGame):
            for player_id in match.seat_of:
                self._games_of[player_id].pop(match, None)
                if not self._games_of[player_id]:
                    del self._games_of[player_id]

    def note(self, game_id: str, entry: bytes = b"") -> None:
        for listener in self._followers.get(game_id, ()):
            listener.note(game_id, self._matches.get(game_id), entry)

    def change(self, listener: Subscriber, request: AttendRequest) -> None:
        listener.watched.difference_update(request.unwatched)
        listener.watched.update(request.watched)
        for game_id in (*request.unwatched, *request.watched):
            if match := self._matches.get(game_id):
                self.find_followers(match)
        for game_id in request.watched:
            listener.note(game_id, self._matches.get(game_id))
        for attendee in request.arrived:
            listener.attendees.add((attendee.player_id, attendee.event_id))
            for match, seat in self._seats_of(attendee.player_id, attendee.event_id):
                self.find_followers(match)
                listener.note(match.id, match)
                match.arrive(seat, match.clock(), connects=True)
                self._stir(match)
        for attendee in request.left:
            listener.attendees.discard((attendee.player_id, attendee.event_id))
            self._note_leaving(attendee.player_id, attendee.event_id)

    def drop_the_silent(self) -> None:
        now_ms = steady_clock()
        for name in [name for name, each in self.listeners.items() if now_ms - each.heard_ms > _SILENCE_MS]:
            gone = self.listeners.pop(name)
            for player_id, event_id in sorted(gone.attendees):
                self._note_leaving(player_id, event_id)
            for game_id in gone.watched & self._matches.keys():
                self.find_followers(self._matches[game_id])

    def _note_leaving(self, player_id: str, event_id: str) -> None:
        for match, seat in self._seats_of(player_id, event_id):
            self.find_followers(match)
            if not self._is_connected(player_id, match):
                match.depart(seat, match.clock())

    def _seats_of(self, player_id: str, event_id: str) -> Iterator[tuple[TimedGame, int]]:
        for match in self._games_of.get(player_id, ()):
            if event_id in ("", match.tournament_id, match.id):
                yield match, match.seat_of[player_id]

    def _is_connected(self, player_id: str, match: LiveGame) -> bool:
        return any(listener.has(player_id, match.id) for listener in self.listeners.values())

    def find_followers(self, match: LiveGame) -> None:
        self._followers[match.id] = [listener for listener in self.listeners.values() if listener.follows(match)]
