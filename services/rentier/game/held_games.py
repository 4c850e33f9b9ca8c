"""Stops the clocks of each game that a player might be unable to find, because their home partition is down."""

from collections.abc import Callable, Mapping

from rentier.game.heartbeat import Heartbeat
from rentier.game.live_game import LiveGame
from rentier.game.prompts_and_timeouts import TimedGame


class HeldGames:
    """A held game has a heartbeat of its own, which has stopped. So it has an outage like any other."""

    def __init__(self, games: Mapping[str, LiveGame], heartbeat: Heartbeat, home_of: Callable[[str], int]) -> None:
        self._games, self._heartbeat, self._home_of = games, heartbeat, home_of
        self._held: dict[TimedGame, None] = {}

    def __contains__(self, game: LiveGame) -> bool:
        return game in self._held

    def hold(self, unreachable: Mapping[int, int]) -> None:
        """`unreachable` says since when each home that is down has been."""
        for game in self._games.values() if unreachable else ():
            if isinstance(game, TimedGame) and game not in self._held and (since := self._since(game, unreachable)):
                self._held[game], game.outage.heartbeat = None, Heartbeat()
                game.outage.heartbeat.last_ms = min(*since, self._heartbeat.last_ms)

    def release(self, unreachable: Mapping[int, int]) -> list[TimedGame]:
        """Returns those that have logged an outage."""
        changed = []
        for game in [game for game in self._held if game.over or not self._since(game, unreachable)]:
            del self._held[game]
            length = game.length
            game.end_outage()
            game.outage.heartbeat = self._heartbeat
            if game.length > length:
                changed.append(game)
        return changed

    def _since(self, game: TimedGame, unreachable: Mapping[int, int]) -> list[int]:
        homes = (self._home_of(player_id) for player_id, seat in game.seat_of.items() if seat not in game.connected)
        return [unreachable[home] for home in homes if home in unreachable]
