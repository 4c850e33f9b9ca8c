"""Which game the desk looks at next."""

from collections import deque

from rentier.game.match import Match
from rentier.game.timed_match import TimedMatch

# Enough to keep a processor busy while some wait for their auctions. With all of a large round under way at once, each
# game would be scattered over the whole of the round's log, and a takeover would have them all to replay.
_UNDER_WAY_AT_ONCE = 32


class MatchQueue:
    """Games with outside players come first. Those of the host's bots alone take turns, a few of each tournament."""

    def __init__(self) -> None:
        self._urgent: dict[Match, None] = {}
        self._ready: dict[Match, None] = {}
        self._under_way: dict[str, set[Match]] = {}
        self._held: dict[str, deque[Match]] = {}

    def __bool__(self) -> bool:
        return bool(self._urgent or self._ready)

    def add(self, match: Match) -> None:
        if isinstance(match, TimedMatch):
            self.stir(match)
        else:
            self._held.setdefault(match.tournament_id, deque()).append(match)
            self._release(match.tournament_id)

    def stir(self, match: Match) -> None:
        (self._urgent if isinstance(match, TimedMatch) else self._ready)[match] = None

    def take(self) -> Match:
        queue = self._urgent or self._ready
        del queue[match := next(iter(queue))]
        return match

    def note_over(self, match: Match) -> None:
        if match in self._under_way.get(match.tournament_id, ()):
            self._under_way[match.tournament_id].remove(match)
            self._release(match.tournament_id)

    def _release(self, tournament_id: str) -> None:
        held, under_way = self._held[tournament_id], self._under_way.setdefault(tournament_id, set())
        while held and len(under_way) < _UNDER_WAY_AT_ONCE:
            under_way.add(match := held.popleft())
            self.stir(match)
        if not under_way:
            del self._held[tournament_id], self._under_way[tournament_id]
