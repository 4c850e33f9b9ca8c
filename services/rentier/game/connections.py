"""Tracks who is connected to the games of one partition, and through which gateways."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.game.seatings import SeatingReports
from rentier.game.subscriber import Subscriber, Subscription
from rentier.game.unloaded import UnloadedGames
from rentier.platform.clock import steady_clock
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import AttendRequest, ReportSeatingsRequest, Seating

_DROP_AFTER_MS, _LOOK_MS = 5000, 250
_K = TypeVar("_K")
_V = TypeVar("_V")


class Connections:
    """`requeue` is called with each game to which a remark has been added."""

    def __init__(
        self,
        games: Mapping[str, LiveGame],
        unloaded: UnloadedGames,
        seatings: SeatingReports,
        requeue: Callable[[LiveGame], None],
    ) -> None:
        self.subscribers: dict[str, Subscriber] = {}
        self._games, self._unloaded, self._seatings, self._requeue = games, unloaded, seatings, requeue
        self._games_of: defaultdict[str, dict[TimedGame, None]] = defaultdict(dict)
        # The games on other partitions, of the players whose home this is.
        self._elsewhere: defaultdict[str, dict[str, None]] = defaultdict(dict)
        # A player nearly always has one gateway, and a tuple of one takes a fifth of a dictionary's memory.
        self._attending: dict[tuple[str, str], tuple[Subscriber, ...]] = {}
        self._watching: defaultdict[str, dict[Subscriber, None]] = defaultdict(dict)
        self._subscriptions: dict[str, list[Subscription]] = {}
        self._changed: dict[Subscription, None] = {}
        self._looked_ms = steady_clock()  # for silent subscribers

    # Games.

    def add(self, game: LiveGame) -> None:
        for subscription in self._subscriptions.get(game.id, ()):
            self._send_all(subscription)
        if isinstance(game, TimedGame):
            self._seatings.add(game.id, game.seat_of, is_new=game.length == 1)
            for player_id, seat in game.seat_of.items():
                self._games_of[player_id][game] = None
                if self._subscribers_of(player_id, game.id):
                    game.arrive(seat, game.clock(), connects=True)

    def remove(self, game: LiveGame) -> None:
        self._subscriptions.pop(game.id, None)
        if isinstance(game, TimedGame):
            if game.over:
                self._seatings.remove(game.id, game.seat_of)
            for player_id in game.seat_of:
                _discard(self._games_of, player_id, game)

    def is_followed(self, game: LiveGame) -> bool:
        return game.id in self._subscriptions

    def find_followers(self, game: LiveGame) -> None:
        seats: dict[Subscriber, list[tuple[str, int]]] = {each: [] for each in self._watching.get(game.id, ())}
        for player_id, seat in game.seat_of.items() if isinstance(game, TimedGame) else ():
            for subscriber in self._subscribers_of(player_id, game.id):
                seats.setdefault(subscriber, []).append((player_id, seat))
        former = {each.subscriber: each for each in self._subscriptions.pop(game.id, ())}
        for subscriber, its_seats in seats.items():
            subscription = former.get(subscriber) or Subscription(subscriber, game)
            subscription.seats, subscription.wants_records = its_seats, subscriber.watched.get(game.id, False)
            self._subscriptions.setdefault(game.id, []).append(subscription)

    # News.

    def note(self, game_id: str, entry: bytes = b"") -> None:
        for subscription in self._subscriptions.get(game_id, ()):
            self._changed[subscription] = None
            if entry and subscription.wants_records:
                subscription.keep(entry)

    def note_end(self, game_id: str) -> None:
        """Of a game that was not in play here."""
        for subscriber in self._watching.get(game_id, ()):
            self.send_again(subscriber, game_id)

    def send_again(self, subscriber: Subscriber, game_id: str) -> None:
        for subscription in self._subscriptions.get(game_id, ()):
            if subscription.subscriber is subscriber:
                self._send_all(subscription)
        if game_id in self._unloaded:
            self._unloaded.wake(game_id)
        elif game_id not in self._games:
            subscriber.unsent.setdefault(game_id, None)
            subscriber.wakeup.set()

    def queue_news(self) -> Iterable[Subscriber]:
        """Gives each subscriber the changes that it has a reader for, and returns those that were given any."""
        given: dict[Subscriber, None] = {}
        for subscription in self._changed:
            if subscription.has_a_reader():
                subscription.subscriber.unsent[subscription.game.id] = subscription
                given[subscription.subscriber] = None
        self._changed.clear()
        return given

    def _send_all(self, subscription: Subscription) -> None:
        subscription.needs_all, self._changed[subscription] = True, None

    def note_seatings(self, report: ReportSeatingsRequest) -> None:
        for seating in report.seated:
            self._elsewhere[seating.player_id][sys.intern(seating.game_id)] = None
            for subscriber in self._subscribers_of(seating.player_id, seating.game_id):
                subscriber.seatings.append(seating)
                subscriber.wakeup.set()
        for seating in report.ended:
            _discard(self._elsewhere, seating.player_id, seating.game_id)

    # Gateways and their players.

    def subscribe(self, listener: str, gateway: str) -> None:
        for former in self.subscribers.values():
            if former.gateway == gateway:
                former.wakeup.set()  # the gateway has given up that poll, though word of it may not have come
        self.subscribers.setdefault(listener, Subscriber(gateway))

    def close(self) -> None:
        """Ends every poll."""
        while self.subscribers:
            self.subscribers.popitem()[1].wakeup.set()

    def change(self, subscriber: Subscriber, request: AttendRequest) -> None:
        for game_id in request.unwatched:
            self._unwatch(subscriber, game_id)
        for game_id, records in (dict.fromkeys(request.followed, False) | dict.fromkeys(request.watched, True)).items():
            subscriber.watched[game_id], self._watching[game_id][subscriber] = records, None
            if game := self._games.get(game_id):
                self.find_followers(game)
            self.send_again(subscriber, game_id)
        for attendee in request.arrived:
            self._arrive(subscriber, sys.intern(attendee.player_id), sys.intern(attendee.event_id))
        for attendee in request.left:
            self._leave(subscriber, attendee.player_id, attendee.event_id)

    def drop_silent_subscribers(self) -> None:
        if (now_ms := steady_clock()) - self._looked_ms < _LOOK_MS:
            return
        self._looked_ms = now_ms
        for name, subscriber in list(self.subscribers.items()):
            if subscriber.heard_ms is not None and now_ms - subscriber.heard_ms > _DROP_AFTER_MS:
                del self.subscribers[name]
                for player_id, event_id in sorted(subscriber.attendees):
                    self._leave(subscriber, player_id, event_id)
                for game_id in list(subscriber.watched):
                    self._unwatch(subscriber, game_id)

    def _unwatch(self, subscriber: Subscriber, game_id: str) -> None:
        subscriber.watched.pop(game_id, None)
        _discard(self._watching, game_id, subscriber)
        if game := self._games.get(game_id):
            self.find_followers(game)

    def _arrive(self, subscriber: Subscriber, player_id: str, event_id: str) -> None:
        if (attendee := (player_id, event_id)) not in subscriber.attendees:
            subscriber.attendees.add(attendee)
            self._attending[attendee] = (*self._attending.get(attendee, ()), subscriber)
        self._unloaded.wake_games_of(player_id, event_id)
        for game, seat in self._seats_of(player_id, event_id):
            self.find_followers(game)
            self.send_again(subscriber, game.id)
            game.arrive(seat, game.clock(), connects=True)
            self._requeue(game)
        for game_id in self._elsewhere.get(player_id, ()):
            if event_id in ("", event_of(game_id), game_id):
                subscriber.seatings.append(Seating(player_id=player_id, game_id=game_id))
                subscriber.wakeup.set()

    def _leave(self, subscriber: Subscriber, player_id: str, event_id: str) -> None:
        subscriber.attendees.discard(attendee := (player_id, event_id))
        if others := tuple(each for each in self._attending.pop(attendee, ()) if each is not subscriber):
            self._attending[attendee] = others
        for game, seat in self._seats_of(player_id, event_id):
            self.find_followers(game)
            if not self._subscribers_of(player_id, game.id):
                game.depart(seat, game.clock())

    def _seats_of(self, player_id: str, event_id: str) -> Iterator[tuple[TimedGame, int]]:
        for game in self._games_of.get(player_id, ()):
            if event_id in ("", game.tournament_id, game.id):
                yield game, game.seat_of[player_id]

    def _subscribers_of(self, player_id: str, game_id: str) -> dict[Subscriber, None]:
        scopes = ("", event_of(game_id), game_id)
        return {each: None for scope in scopes for each in self._attending.get((player_id, scope), ())}


def _discard(index: dict[_K, dict[_V, None]], key: _K, value: _V) -> None:
    if key in index:
        index[key].pop(value, None)
        if not index[key]:
            del index[key]
