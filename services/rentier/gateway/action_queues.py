"""Queues the actions of one Play stream, so that each game's are played in order and no game waits for another."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from typing import Any

from rentier.errors import LimitError
from rentier.gateway.limits import MOST_ACTIONS_IN_A_FRAME
from rentier.gateway.player_stream import PlayerStream
from rentier.v1.play_pb2 import Action, ActResponse, PlayRequest


class ActionQueues:
    def __init__(
        self,
        act: Callable[[Action], Awaitable[ActResponse]],
        player_stream: PlayerStream,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._act, self._player_stream, self._spawn = act, player_stream, spawn
        self._queues: dict[str, deque[Action]] = {}
        self._waiting = 0
        self._has_room = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def note_sent(self) -> None:
        self._has_room.set()

    async def read(self, first: PlayRequest, rest: AsyncIterator[PlayRequest]) -> None:
        self._enqueue(first.actions)
        async for request in rest:
            # Back pressure: stop reading from a client that does not read its outcomes.
            while self._waiting + len(self._player_stream.outcomes) >= MOST_ACTIONS_IN_A_FRAME:
                self._has_room.clear()
                await self._has_room.wait()
            self._enqueue(request.actions)

    def _enqueue(self, actions: Sequence[Action]) -> None:
        if len(actions) > MOST_ACTIONS_IN_A_FRAME:
            raise LimitError(f"A frame holds at most {MOST_ACTIONS_IN_A_FRAME:,} actions.", "FRAME_LIMIT")
        for action in actions:
            if action.game_id not in self._queues:
                self._queues[action.game_id] = deque()
                self._spawn(self._play(action.game_id))
            self._queues[action.game_id].append(action)
            self._waiting += 1

    async def _play(self, game_id: str) -> None:
        queue = self._queues[game_id]
        while queue:
            outcome = await self._act(queue.popleft())
            self._player_stream.outcomes.append(outcome)
            self._player_stream.wakeup.set()
            self._waiting -= 1
        del self._queues[game_id]
