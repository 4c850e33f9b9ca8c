"""Runs a bot in all the games of one stream. Only the caller's thread touches the games."""

from collections.abc import Callable, Mapping
from queue import SimpleQueue

from rentier.bots import Bot
from rentier.client.connection import Connection
from rentier.client.mind import Mind, Thought
from rentier.client.pilot import Pilot
from rentier.client.play_stream import Ended, PlayStream
from rentier.client.results import Result
from rentier.client.seat import Seat
from rentier.v1.play_pb2 import GameUpdate, PlayResponse


class Session:
    def __init__(self, connection: Connection, kind: type[Bot], event: str, cursors: Mapping[str, int]) -> None:
        self._kind = kind
        self._inbox: SimpleQueue[PlayResponse | Ended | Thought] = SimpleQueue()
        self._stream = PlayStream(connection, event, cursors, self._inbox.put)
        self._pilots: dict[str, Pilot] = {}
        self._finished: set[str] = set()

    def run(self, report: Callable[[Result], None]) -> None:
        try:
            with self._stream:
                while not isinstance(news := self._inbox.get(), Ended):
                    for game_id in self._take(news):
                        self._advance(game_id, report)
        finally:
            for pilot in self._pilots.values():
                pilot.mind.dismiss()
        if news.error:
            raise news.error

    def _take(self, news: PlayResponse | Thought) -> list[str]:
        """Returns the games that it concerns."""
        pilots = self._pilots
        if isinstance(news, Thought):
            if pilot := pilots.get(news.game_id):
                pilot.take_thought(news)
            return [news.game_id]
        for outcome in news.outcomes:
            if pilot := pilots.get(outcome.game_id):
                pilot.take_outcome(outcome)
        for update in news.updates:
            if pilot := pilots.get(update.game_id) or self._sit_down(update):
                pilot.seat.take_update(update)
        for prompt in news.prompts:
            if pilot := pilots.get(prompt.game_id):
                pilot.seat.take_prompt(prompt)
        return [part.game_id for parts in (news.outcomes, news.updates, news.prompts) for part in parts]

    def _sit_down(self, update: GameUpdate) -> Pilot | None:
        if update.game_id in self._finished or not update.entries:
            return None
        seat = Seat(update, self._stream.send)
        self._pilots[seat.game_id] = pilot = Pilot(seat, Mind(self._kind, seat.game_id, seat.number, self._inbox.put))
        return pilot

    def _advance(self, game_id: str, report: Callable[[Result], None]) -> None:
        if (pilot := self._pilots.get(game_id)) is None:
            return
        if pilot.seat.over:
            self._pilots.pop(game_id).mind.dismiss()
            self._finished.add(game_id)
            report(pilot.result())
        else:
            pilot.advance()
