"""One gateway's subscriptions to one partition, and the news that it has yet to fetch."""

import asyncio
from collections.abc import Iterable, Sequence

from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.platform.clock import steady_clock
from rentier.v1.game_service_pb2 import ListenResponse, PerformResponse, Seating, TableNews

# Past this the gateway reads the entries from the archive, so that a quick game costs no memory here.
_MOST_ENTRIES_KEPT = 512
_MOST_TABLES_AT_ONCE = 200


class Subscriber:
    def __init__(self, gateway: str) -> None:
        self.gateway = gateway
        self.attendees: set[tuple[str, str]] = set()  # a player, and their one event, their one game or ""
        self.watched: dict[str, bool] = {}  # by game: whether it wants every entry and position
        self.listens = self._performs = 0  # the numbers of its latest calls
        self.heard_ms: int | None = steady_clock()  # None while its poll waits
        self.wakeup = asyncio.Event()
        self.unsent: dict[str, Subscription | None] = {}  # None for a game that is not in play here
        self.seatings: list[Seating] = []
        self._serial = 0

    @property
    def has_news(self) -> bool:
        return bool(self.unsent or self.seatings)

    def note_perform(self, call: int) -> bool:
        """False if that call may have come before."""
        is_new, self._performs = call > self._performs, max(call, self._performs)
        return is_new

    def take_news(self) -> ListenResponse:
        response, self.seatings = ListenResponse(seatings=self.seatings), []
        self.take_news_of(list(self.unsent)[:_MOST_TABLES_AT_ONCE], response)
        return response

    def take_news_of(self, game_ids: Iterable[str], response: ListenResponse | PerformResponse) -> None:
        for game_id in game_ids:
            if game_id in self.unsent:
                self._serial += 1
                news = response.tables.add(game_id=game_id, serial=self._serial)
                if subscription := self.unsent.pop(game_id):
                    subscription.fill_in(news)
                if not self.gateway:
                    _decode(news)


class Subscription:
    """One gateway's interest in one game."""

    __slots__ = ("_entries", "_was_asked", "game", "needs_all", "seats", "subscriber", "wants_records")

    def __init__(self, subscriber: Subscriber, game: LiveGame) -> None:
        self.subscriber, self.game = subscriber, game
        self.seats: Sequence[tuple[str, int]] = ()  # of the players that the gateway has connected
        self.wants_records = False
        self.needs_all = False  # whether the next news must give the game as it stands, and all of those seats
        self._entries: list[bytes] = []
        self._was_asked = False  # whether the last news had a prompt

    def keep(self, entry: bytes) -> None:
        if len(self._entries) >= _MOST_ENTRIES_KEPT:
            self._entries.clear()
        self._entries.append(entry)

    def has_a_reader(self) -> bool:
        """Whether the gateway has any use for news of the game as it stands."""
        game = self.game
        if self.wants_records or self.needs_all or self._was_asked or game.over:
            return True
        return isinstance(game, TimedGame) and any(
            seat in game.timing.clocks.running or game.timing.duties.awaits_claim_of(seat) for _, seat in self.seats
        )

    def fill_in(self, news: TableNews) -> None:
        game, now_ms, all_seats = self.game, self.game.clock(), self.needs_all or self.game.over
        self._was_asked = isinstance(game, TimedGame) and self._add_seats(news, game, now_ms, all_seats)
        if self._was_asked or all_seats or self.wants_records:
            news.next_seq, news.time_ms, news.encoded_position = game.length, now_ms, game.position_bytes()
            if all_seats:
                news.all_seats, news.over = True, game.over
            if self._entries:
                news.entries.extend(self._entries)
        else:
            news.nobody_asked = True
        self.needs_all = False
        self._entries.clear()

    def _add_seats(self, news: TableNews, game: TimedGame, now_ms: int, all_seats: bool) -> bool:
        """Says whether any of them is asked."""
        timing, is_asked = game.timing, False
        for player_id, seat in self.seats:
            if timing.duties.claim_until_ms and (claim := game.claim_prompt(seat, now_ms)):
                prompt, version = claim.SerializeToString(), f"{timing.changes} claim"
            elif all_seats or seat in timing.clocks.running:
                prompt, version = game.prompt_bytes(seat, now_ms), str(timing.changes)
            else:
                continue
            news.seats.add(player_id=player_id, seat=seat, encoded_prompt=prompt, version=version)
            is_asked = is_asked or bool(prompt)
        return is_asked


def _decode(news: TableNews) -> None:
    """For a gateway of 0.1.0, which calls new game services during an upgrade."""
    news.position.MergeFromString(news.encoded_position)
    for seat in news.seats:
        if seat.encoded_prompt:
            seat.prompt.MergeFromString(seat.encoded_prompt)
