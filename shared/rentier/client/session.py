"""Runs a bot in all the games of one stream. Only the caller's thread touches the games."""

from collections.abc import Callable, Mapping
from queue import SimpleQueue

from rentier.bots import Bot
from rentier.client.bot_driver import BotDriver
from rentier.client.bot_thread import BotAnswer, BotThread
from rentier.client.connection import Connection
from rentier.client.play_stream import Ended, PlayStream
from rentier.client.results import Result
from rentier.client.seat import Seat
from rentier.v1.play_pb2 import GameUpdate, PlayResponse


class Session:
    def __init__(self, connection: Connection, kind: type[Bot], event: str, cursors: Mapping[str, int]) -> None:
        self._kind = kind
        self._inbox: SimpleQueue[PlayResponse | Ended | BotAnswer] = SimpleQueue()
        self._stream = PlayStream(connection, event, cursors, self._inbox.put)
        self._drivers: dict[str, BotDriver] = {}
        self._finished: set[str] = set()

    def run(self, report: Callable[[Result], None]) -> None:
        try:
            with self._stream:
                while not isinstance(news := self._inbox.get(), Ended):
                    for game_id in self._take(news):
                        self._advance(game_id, report)
        finally:
            for driver in self._drivers.values():
                driver.bot_thread.dismiss()
        if news.error:
            raise news.error

    def _take(self, news: PlayResponse | BotAnswer) -> list[str]:
        """Returns the games that it concerns."""
        drivers = self._drivers
        if isinstance(news, BotAnswer):
            if driver := drivers.get(news.game_id):
                driver.take_thought(news)
            return [news.game_id]
        for outcome in news.outcomes:
            if driver := drivers.get(outcome.game_id):
                driver.take_outcome(outcome)
        for update in news.updates:
            if driver := drivers.get(update.game_id) or self._sit_down(update):
                driver.seat.take_update(update)
        for prompt in news.prompts:
            if driver := drivers.get(prompt.game_id):
                driver.seat.take_prompt(prompt)
        return [part.game_id for parts in (news.outcomes, news.updates, news.prompts) for part in parts]

    def _sit_down(self, update: GameUpdate) -> BotDriver | None:
        if update.game_id in self._finished or not update.entries:
            return None
        seat = Seat(update, self._stream.send)
        self._drivers[seat.game_id] = driver = BotDriver(
            seat, BotThread(self._kind, seat.game_id, seat.number, self._inbox.put)
        )
        return driver

    def _advance(self, game_id: str, report: Callable[[Result], None]) -> None:
        if (driver := self._drivers.get(game_id)) is None:
            return
        if driver.seat.over:
            self._drivers.pop(game_id).bot_thread.dismiss()
            self._finished.add(game_id)
            report(driver.result())
        else:
            driver.advance()
