"""One gateway's interest in one partition, and the news that it has yet to fetch."""

import asyncio
from dataclasses import dataclass, field

from rentier.game.live_game import LiveGame
from rentier.game.timed_game import TimedGame
from rentier.platform.clock import steady_clock
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import ListenResponse, TableNews

# Past this the gateway reads the entries from the archive, so that a quick game costs no memory here.
_MOST_ENTRIES_KEPT = 512
_MOST_TABLES_AT_ONCE = 200


@dataclass
class _Unsent:
    match: LiveGame | None
    entries: list[bytes] = field(default_factory=list)
    only_moves: bool = True  # nobody has come, so the gateway knows who sits there


class Subscriber:
    def __init__(self) -> None:
        self.attendees: set[tuple[str, str]] = set()  # a player, and their one event, their one game or ""
        self.watched: set[str] = set()
        self.calls = 0
        self.heard_ms = steady_clock()
        self.stirred = asyncio.Event()
        self._unsent: dict[str, _Unsent] = {}

    @property
    def has_news(self) -> bool:
        return bool(self._unsent)

    def has(self, player_id: str, game_id: str) -> bool:
        known = self.attendees
        return (player_id, "") in known or (player_id, event_of(game_id)) in known or (player_id, game_id) in known

    def follows(self, match: LiveGame) -> bool:
        players = match.seat_of if isinstance(match, TimedGame) else ()
        return match.id in self.watched or any(self.has(player_id, match.id) for player_id in players)

    def note(self, game_id: str, match: LiveGame | None, entry: bytes = b"") -> None:
        unsent = self._unsent.get(game_id) or self._unsent.setdefault(game_id, _Unsent(match))
        unsent.match = match or unsent.match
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
            if match := unsent.match:
                news.next_seq, news.over, news.time_ms = match.length, match.over, match.clock()
                news.entries.extend(unsent.entries)
                news.position.CopyFrom(match.position())
            if isinstance(match, TimedGame):
                self._add_seats(news, match, everybody=match.over or not unsent.only_moves)
        return response

    def _add_seats(self, news: TableNews, match: TimedGame, *, everybody: bool) -> None:
        version, now_ms = str(match.watchdog.changes), news.time_ms
        for player_id, seat in match.seat_of.items():
            if (claim := match.claim_prompt(seat, now_ms)) and self.has(player_id, match.id):
                news.seats.add(player_id=player_id, seat=seat, prompt=claim, version=f"{version} claim")
            elif (everybody or seat in match.watchdog.clocks.running) and self.has(player_id, match.id):
                news.seats.add(player_id=player_id, seat=seat, prompt=match.prompt(seat, now_ms), version=version)
