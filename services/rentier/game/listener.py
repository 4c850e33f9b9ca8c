"""One gateway's interest in one partition, and the news that it has yet to fetch."""

import asyncio
from dataclasses import dataclass, field

from rentier.game.match import Match
from rentier.game.timed_match import TimedMatch
from rentier.records.ids import event_of
from rentier.v1.game_service_pb2 import TableNews

# Past this the gateway reads the entries from the archive, so that a quick game costs no memory here.
_MOST_ENTRIES_KEPT = 512
_MOST_TABLES_AT_ONCE = 200


@dataclass
class _Unsent:
    match: Match | None
    entries: list[bytes] = field(default_factory=list)


class Listener:
    def __init__(self, now_ms: int) -> None:
        self.attendees: set[tuple[str, str]] = set()  # a player, and their one event, their one game or ""
        self.watched: set[str] = set()
        self.calls = 0
        self.heard_ms = now_ms
        self.stirred = asyncio.Event()
        self._unsent: dict[str, _Unsent] = {}

    @property
    def has_news(self) -> bool:
        return bool(self._unsent)

    def has(self, player_id: str, game_id: str) -> bool:
        return any((player_id, scope) in self.attendees for scope in ("", event_of(game_id), game_id))

    def follows(self, match: Match) -> bool:
        players = match.seat_of if isinstance(match, TimedMatch) else ()
        return match.id in self.watched or any(self.has(player_id, match.id) for player_id in players)

    def note(self, game_id: str, match: Match | None, entry: bytes = b"") -> None:
        unsent = self._unsent.get(game_id) or self._unsent.setdefault(game_id, _Unsent(match))
        unsent.match = match or unsent.match
        if len(unsent.entries) >= _MOST_ENTRIES_KEPT:
            unsent.entries.clear()
        if entry:
            unsent.entries.append(entry)

    def take_news(self, now_ms: int) -> list[TableNews]:
        game_ids = list(self._unsent)[:_MOST_TABLES_AT_ONCE]
        return [self._news(game_id, self._unsent.pop(game_id), now_ms) for game_id in game_ids]

    def _news(self, game_id: str, unsent: _Unsent, now_ms: int) -> TableNews:
        if (match := unsent.match) is None:
            return TableNews(game_id=game_id)
        news = TableNews(
            game_id=game_id, next_seq=match.length, entries=unsent.entries, position=match.position(), over=match.over
        )
        if isinstance(match, TimedMatch):
            for player_id, seat in match.seat_of.items():
                if self.has(player_id, game_id):
                    prompt, version = match.prompt(seat, now_ms), str(match.keeper.changes)
                    news.seats.add(player_id=player_id, seat=seat, prompt=prompt, version=version)
        return news
