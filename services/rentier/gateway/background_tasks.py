"""Runs the background tasks of one stream. A task group will not do, as it cannot be held across a yield."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class BackgroundTasks:
    """`wakeup` is set when a task fails, or `fail` is called."""

    def __init__(self, wakeup: asyncio.Event) -> None:
        self._wakeup = wakeup
        self._tasks: set[asyncio.Task[None]] = set()
        self._failure: BaseException | None = None

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._note_end)

    def fail(self, failure: BaseException) -> None:
        self._failure = self._failure or failure
        self._wakeup.set()

    def raise_any_failure(self) -> None:
        if self._failure:
            raise self._failure

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _note_end(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (failure := task.exception()):
            self.fail(failure)
