"""Runs a bot in all the games of one stream. Only the caller's thread touches the games."""

from collections.abc import Callable, Collection, Mapping
from queue import SimpleQueue

from rentier.bots import Bot
from rentier.client.bot_driver import BotDriver
from rentier.client.bot_thread import BotAnswer, BotMade, BotThread
from rentier.client.connection import Connection
from rentier.client.orders import Order
from rentier.client.play_stream import Ended, PlayStream
from rentier.client.results import Result
from rentier.client.seat import PlayerSeat
from rentier.v1.play_pb2 import GameUpdate, PlayResponse


class BotSession:
    """`orders` are given beside those for the methods that the bot lacks. If it is None, no order is given."""

    def __init__(
        self,
        connection: Connection,
        kind: type[Bot],
        orders: Collection[Order] | None,
        event: str,
        cursors: Mapping[str, int],
    ) -> None:
        self._kind, self._orders = kind, orders
        self._inbox: SimpleQueue[PlayResponse | Ended | BotMade | BotAnswer] = SimpleQueue()
        self._stream = PlayStream(connection, event, cursors, self._inbox.put)
        self._drivers: dict[str, BotDriver] = {}
        self._finished: set[str] = set()

    def run(self, report: Callable[[Result], None]) -> None:
        try:
            with self._stream:
                while not isinstance(message := self._inbox.get(), Ended):
                    for game_id in self._take(message):
                        self._advance(game_id, report)
        finally:
            for driver in self._drivers.values():
                driver.bot_thread.stop()
        if message.error:
            raise message.error

    def _take(self, message: PlayResponse | BotMade | BotAnswer) -> list[str]:
        """Returns the games that it concerns."""
        drivers = self._drivers
        if not isinstance(message, PlayResponse):
            if driver := drivers.get(message.game_id):
                driver.take_from_the_bot(message)
            return [message.game_id]
        for outcome in message.outcomes:
            if driver := drivers.get(outcome.game_id):
                driver.take_outcome(outcome)
        for update in message.updates:
            if driver := drivers.get(update.game_id) or self._add_driver(update):
                driver.seat.take_update(update)
        for prompt in message.prompts:
            if driver := drivers.get(prompt.game_id):
                driver.seat.take_prompt(prompt)
        return [part.game_id for parts in (message.outcomes, message.updates, message.prompts) for part in parts]

    def _add_driver(self, update: GameUpdate) -> BotDriver | None:
        if update.game_id in self._finished or not update.entries:
            return None
        seat = PlayerSeat(update, self._stream.send)
        self._drivers[seat.game_id] = driver = BotDriver(
            seat, BotThread(self._kind, seat.game_id, seat.number, self._inbox.put), self._orders
        )
        return driver

    def _advance(self, game_id: str, report: Callable[[Result], None]) -> None:
        if (driver := self._drivers.get(game_id)) is None:
            return
        if driver.seat.over:
            self._drivers.pop(game_id).bot_thread.stop()
            self._finished.add(game_id)
            report(driver.result())
        else:
            driver.advance()
