"""Which game the desk looks at next."""

from rentier.game.match import Match
from rentier.game.timed_match import TimedMatch


class MatchQueue:
    """Games with outside players come first. The others take turns."""

    def __init__(self) -> None:
        self._urgent: dict[Match, None] = {}
        self._ready: dict[Match, None] = {}

    def __bool__(self) -> bool:
        return bool(self._urgent or self._ready)

    def stir(self, match: Match) -> None:
        (self._urgent if isinstance(match, TimedMatch) else self._ready)[match] = None

    def take(self) -> Match:
        queue = self._urgent or self._ready
        del queue[match := next(iter(queue))]
        return match
