"""Work that goes on beside a stream. A task group cannot be held across a generator's yield."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class BackgroundTasks:
    """`stirred` is set when one fails."""

    def __init__(self, stirred: asyncio.Event) -> None:
        self._stirred = stirred
        self._tasks: set[asyncio.Task[None]] = set()
        self._failure: BaseException | None = None

    def spawn(self, errand: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(errand))
        task.add_done_callback(self._note_end)

    def raise_any_failure(self) -> None:
        if self._failure:
            raise self._failure

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (failure := task.exception()):
            self._failure = self._failure or failure
            self._stirred.set()
