"""One gateway's subscriptions to one partition, and the updates that it has yet to fetch."""

import asyncio
from dataclasses import dataclass, field

from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.platform.clock import steady_clock
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import ListenResponse, TableNews

# Past this the gateway reads the entries from the archive, so that a quick game costs no memory here.
_MOST_ENTRIES_KEPT = 512
_MOST_TABLES_AT_ONCE = 200


@dataclass
class _Unsent:
    game: LiveGame | None
    entries: list[bytes] = field(default_factory=list)
    only_moves: bool = True  # nobody has come, so the gateway knows who sits there


class Subscriber:
    def __init__(self) -> None:
        self.attendees: set[tuple[str, str]] = set()  # a player, and their one event, their one game or ""
        self.watched: set[str] = set()
        self.calls = 0
        self.heard_ms = steady_clock()
        self.wakeup = asyncio.Event()
        self._unsent: dict[str, _Unsent] = {}

    @property
    def has_news(self) -> bool:
        return bool(self._unsent)

    def has(self, player_id: str, game_id: str) -> bool:
        known = self.attendees
        return (player_id, "") in known or (player_id, event_of(game_id)) in known or (player_id, game_id) in known

    def follows(self, game: LiveGame) -> bool:
        players = game.seat_of if isinstance(game, TimedGame) else ()
        return game.id in self.watched or any(self.has(player_id, game.id) for player_id in players)

    def note(self, game_id: str, game: LiveGame | None, entry: bytes = b"") -> None:
        unsent = self._unsent.get(game_id) or self._unsent.setdefault(game_id, _Unsent(game))
        unsent.game = game or unsent.game
        if len(unsent.entries) >= _MOST_ENTRIES_KEPT:
            unsent.entries.clear()
        if entry:
            unsent.entries.append(entry)
        else:
            unsent.only_moves = False

    def take_news(self) -> ListenResponse:
        response = ListenResponse()
        for game_id in list(self._unsent)[:_MOST_TABLES_AT_ONCE]:
            news, unsent = response.tables.add(game_id=game_id), self._unsent.pop(game_id)
            if game := unsent.game:
                news.next_seq, news.over, news.time_ms = game.length, game.over, game.clock()
                news.entries.extend(unsent.entries)
                news.position.CopyFrom(game.position())
            if isinstance(game, TimedGame):
                self._add_seats(news, game, everybody=game.over or not unsent.only_moves)
            news.encoded_position = news.position.SerializeToString()
            for seat in news.seats:
                seat.encoded_prompt = seat.prompt.SerializeToString()
        return response

    def _add_seats(self, news: TableNews, game: TimedGame, *, everybody: bool) -> None:
        version, now_ms = str(game.timing.changes), news.time_ms
        for player_id, seat in game.seat_of.items():
            if (claim := game.claim_prompt(seat, now_ms)) and self.has(player_id, game.id):
                news.seats.add(player_id=player_id, seat=seat, prompt=claim, version=f"{version} claim")
            elif (everybody or seat in game.timing.clocks.running) and self.has(player_id, game.id):
                news.seats.add(player_id=player_id, seat=seat, prompt=game.prompt(seat, now_ms), version=version)
