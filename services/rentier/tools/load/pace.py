"""Decides when each prompt is answered: at a fixed rate, or at once."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator

from rentier.v1.play_pb2 import Prompt

Answer = Callable[[Prompt, float], None]
"""Sends the answer to a prompt. It is told when that was due."""

# The event loop sleeps no shorter than this anyway.
_TICK_S = 0.001


class Pace:
    """Prompts wait here, oldest first, until `run` or `release`."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Answer, Prompt]] = deque()
        self._flat_out = False
        self._began, self._gap_s, self._sent = 0.0, 0.0, 0

    def offer(self, answer: Answer, prompt: Prompt) -> None:
        if self._flat_out:
            answer(prompt, time.monotonic())
        else:
            self._waiting.append((answer, prompt))

    def release(self) -> None:
        """From now on every prompt is answered at once."""
        self._flat_out = True
        while self._waiting:
            self.offer(*self._waiting.popleft())

    def hold(self) -> None:
        self._flat_out = False

    async def run(self, rate: int) -> None:
        """Moves fall due evenly whatever the server does. One that finds no prompt is owed, and keeps its time."""
        self._began, self._gap_s, self._sent = time.monotonic(), 1 / rate, 0
        while True:
            now = time.monotonic()
            while self._waiting and self._next_due <= now:
                answer, prompt = self._waiting.popleft()
                answer(prompt, self._next_due)
                self._sent += 1
            await asyncio.sleep(max(_TICK_S, self._next_due - now))

    def owed(self, now: float) -> Iterator[float]:
        """When each move was due that has not been sent."""
        due = self._next_due
        while self._gap_s and due < now:
            yield due
            due += self._gap_s

    @property
    def _next_due(self) -> float:
        return self._began + self._sent * self._gap_s
