"""The queue of games that the handler has work to do for."""

from rentier.game.live_game import LiveGame
from rentier.game.timed_game import TimedGame


class GameQueue:
    """Games with outside players come first. The others take turns."""

    def __init__(self) -> None:
        self._urgent: dict[LiveGame, None] = {}
        self._ready: dict[LiveGame, None] = {}

    def __bool__(self) -> bool:
        return bool(self._urgent or self._ready)

    def add(self, game: LiveGame) -> None:
        (self._urgent if isinstance(game, TimedGame) else self._ready)[game] = None

    def take(self) -> LiveGame:
        queue = self._urgent or self._ready
        del queue[game := next(iter(queue))]
        return game
