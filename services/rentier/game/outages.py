"""Remembers one partition's outages, so that a game that was out of memory at the time can be told of them later."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rentier.game.heartbeat import Heartbeat
from rentier.game.prompts_and_timeouts import TimedGame
from rentier.platform.clock import Clock, Moment, steady_clock


class _Outage(NamedTuple):
    last_heartbeat_ms: int
    end: Moment


class Outages:
    def __init__(self, clock: Clock, heartbeat: Heartbeat) -> None:
        self.takeover = Moment.now(clock)
        self._clock, self._heartbeat = clock, heartbeat
        self._ended: list[_Outage] = []
        self._lost_ms = self.takeover.steady_ms

    def __len__(self) -> int:
        return len(self._ended)

    @property
    def uptime_ms(self) -> int:
        """The time since the takeover in which games' clocks have run. It stands still during an outage."""
        now_ms = steady_clock()
        return (self._stopped_ms if self._heartbeat.has_stopped(now_ms) else now_ms) - self._lost_ms

    @property
    def _stopped_ms(self) -> int:
        return max(self._heartbeat.last_ms, self.takeover.steady_ms)

    def note_end(self) -> None:
        """Call it before the heartbeat that ends the outage."""
        now = Moment.now(self._clock)
        self._ended.append(_Outage(self._heartbeat.last_ms, now))
        if self._heartbeat.has_stopped(now.steady_ms):
            self._lost_ms += now.steady_ms - self._stopped_ms

    def clear(self) -> None:
        self._ended.clear()

    def replay(self, game: TimedGame, first: int) -> None:
        """Has the game write what it would have written at the end of each, from that one on."""
        for outage in self._ended[first:]:
            with game.clock.stopped_at(outage.end), self.last_heartbeat_at(outage.last_heartbeat_ms):
                game.end_outage()

    @contextmanager
    def last_heartbeat_at(self, steady_ms: int) -> Iterator[None]:
        """The heartbeat is that of every game, so nothing may await inside."""
        last_ms, self._heartbeat.last_ms = self._heartbeat.last_ms, steady_ms
        try:
            yield
        finally:
            self._heartbeat.last_ms = last_ms
