"""The actions of one stream. Each game's are played in order, and no game waits for another."""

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
        self._lines: dict[str, deque[Action]] = {}
        self._waiting = 0
        self._room = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def note_sent(self) -> None:
        self._room.set()

    async def read(self, first: PlayRequest, rest: AsyncIterator[PlayRequest]) -> None:
        self._line_up(first.actions)
        async for request in rest:
            # A client that sends and never reads is no longer read either.
            while self._waiting + len(self._player_stream.outcomes) >= MOST_ACTIONS_IN_A_FRAME:
                self._room.clear()
                await self._room.wait()
            self._line_up(request.actions)

    def _line_up(self, actions: Sequence[Action]) -> None:
        if len(actions) > MOST_ACTIONS_IN_A_FRAME:
            raise LimitError(f"A frame holds at most {MOST_ACTIONS_IN_A_FRAME:,} actions.", "FRAME_LIMIT")
        for action in actions:
            if action.game_id not in self._lines:
                self._lines[action.game_id] = deque()
                self._spawn(self._play(action.game_id))
            self._lines[action.game_id].append(action)
            self._waiting += 1

    async def _play(self, game_id: str) -> None:
        line = self._lines[game_id]
        while line:
            outcome = await self._act(line.popleft())
            self._player_stream.outcomes.append(outcome)
            self._player_stream.stirred.set()
            self._waiting -= 1
        del self._lines[game_id]
