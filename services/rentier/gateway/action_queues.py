"""Queues the actions of one Play stream, so that each game's are played in order and no game waits for another."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence

from rentier.errors import LimitError
from rentier.gateway.action_batcher import ActionBatcher
from rentier.gateway.limits import MOST_ACTIONS_IN_A_FRAME
from rentier.gateway.player_stream import PlayerStream
from rentier.platform.tokens import Identity
from rentier.v1.play_pb2 import Action, Outcome, PlayRequest


class ActionQueues:
    """Each game has at most one action with the batcher. `fail` ends the stream."""

    def __init__(
        self, batcher: ActionBatcher, who: Identity, player_stream: PlayerStream, fail: Callable[[BaseException], None]
    ) -> None:
        self._batcher, self._who, self._player_stream, self._fail = batcher, who, player_stream, fail
        self._queues: dict[str, list[Action]] = {}  # for each game that has an action under way, those behind it
        self._unanswered = 0
        self._has_room = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not self._unanswered

    def note_sent(self) -> None:
        self._has_room.set()

    def close(self) -> None:
        """Drops the actions that have not been submitted."""
        for queue in self._queues.values():
            queue.clear()

    async def read(self, first: PlayRequest, rest: AsyncIterator[PlayRequest]) -> None:
        self._enqueue(first.actions)
        async for request in rest:
            # Back pressure: stop reading from a client that does not read its outcomes.
            while self._unanswered + self._player_stream.unsent_outcomes >= MOST_ACTIONS_IN_A_FRAME:
                self._has_room.clear()
                await self._has_room.wait()
            self._enqueue(request.actions)

    def take_outcome(self, game_id: str, outcome: Outcome, receipt: bytes) -> None:
        self._answer(outcome, receipt)
        queue = self._queues[game_id]
        while queue:
            if self._submit(queue.pop(0)):
                return
        del self._queues[game_id]

    def take_failure(self, failure: BaseException) -> None:
        self._fail(failure)

    def _enqueue(self, actions: Sequence[Action]) -> None:
        if (count := len(actions)) > MOST_ACTIONS_IN_A_FRAME:
            raise LimitError(f"A frame holds at most {MOST_ACTIONS_IN_A_FRAME:,} actions.", "FRAME_LIMIT")
        self._unanswered += count
        for action in actions[:]:  # a slice, as iterating over a repeated field ends with a costly IndexError
            if (game_id := action.game_id) in self._queues:
                self._queues[game_id].append(action)
            elif self._submit(action):
                self._queues[game_id] = []

    def _submit(self, action: Action) -> bool:
        """False if it was refused at once."""
        if refusal := self._batcher.submit(self._who, action, self):
            self._answer(refusal, b"")
        return refusal is None

    def _answer(self, outcome: Outcome, receipt: bytes) -> None:
        self._unanswered -= 1
        self._player_stream.add_outcome(outcome, receipt)
