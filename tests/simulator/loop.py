"""An event loop with virtual time, whose callbacks belong to processes that can be stopped between any two."""

import asyncio
from collections import deque
from contextvars import Context, ContextVar, copy_context
from heapq import heappop, heappush
from itertools import count

# What each step takes, so that time passes even for code that never waits.
_STEP_S = 20e-6
_PROCESS = ContextVar("process", default=None)


def current_process():
    return _PROCESS.get()


class Process:
    """Owns the tasks that it spawns, and all that they start. While it is held none of that runs, even a `finally`."""

    address = ""  # of its machine, if it is a server

    def __init__(self, loop, name):
        self.name, self.is_held, self.parked = name, False, []
        self.steps_left, self.then = 0, None
        self._loop, self._context = loop, Context()
        self._context.run(_PROCESS.set, self)

    def spawn(self, job):
        return self._loop.create_task(job, context=self._context.copy())

    def run_now(self, function, *args):
        return self._context.copy().run(function, *args)

    def call_soon(self, callback):
        self._loop.call_soon(callback, context=self._context)

    def after_steps(self, steps, then):
        """Calls `then` between two of its steps."""
        self.steps_left, self.then = steps + 1, then

    def hold(self):
        self.is_held = True

    def release(self):
        self.is_held, self.steps_left = False, 0
        self._loop.ready.extend(self.parked)
        self.parked.clear()


class _Step:
    __slots__ = ("args", "callback", "context")

    def __init__(self, callback, args, context):
        self.callback, self.args, self.context = callback, args, copy_context() if context is None else context

    def cancel(self):
        self.callback = self.args = None


class _Task(asyncio.Task):
    """asyncio keeps tasks in sets, whose order would otherwise follow their addresses."""

    def __init__(self, job, number, **options):
        self._number = number
        super().__init__(job, **options)

    def __hash__(self):
        return self._number


class VirtualLoop(asyncio.AbstractEventLoop):
    """It has no thread and no socket, so code that asks for either fails. `on_error` is told what nobody has caught."""

    def __init__(self, on_error):
        self.ready, self._timers, self._now = deque(), [], 0.0
        self._numbers, self._on_error = count(), on_error
        # Those of a dead process too, or the garbage collector would run their `finally` blocks.
        self._tasks = {}

    def time(self):
        return self._now

    def call_soon(self, callback, *args, context=None):
        self.ready.append(step := _Step(callback, args, context))
        return step

    def call_later(self, delay, callback, *args, context=None):
        return self.call_at(self._now + delay, callback, *args, context=context)

    def call_at(self, when, callback, *args, context=None):
        heappush(self._timers, (when, next(self._numbers), step := _Step(callback, args, context)))
        return step

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, *, name=None, context=None):
        task = _Task(coro, next(self._numbers), loop=self, name=name, context=context)
        self._tasks[task] = None
        task.add_done_callback(self._tasks.pop, context=Context())
        return task

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def is_closed(self):
        return False

    def call_exception_handler(self, context):
        self._on_error(context["message"], context.get("exception"))

    def run_until_complete(self, future):
        task = self.create_task(future)
        self._run_while(lambda: not task.done())
        return task.result()

    def close(self):
        """Unwinds every task. Release all processes first."""
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            self._run_while(lambda: self.ready)

    def _run_while(self, condition):
        asyncio._set_running_loop(self)
        try:
            while condition():
                self._run_once()
        finally:
            asyncio._set_running_loop(None)

    def _run_once(self):
        ready, timers = self.ready, self._timers
        if not ready:
            self._now = max(self._now, timers[0][0])
        while timers and timers[0][0] <= self._now:
            ready.append(heappop(timers)[2])
        for _ in range(len(ready)):
            step = ready.popleft()
            if step.callback is None:
                continue
            if (process := step.context.get(_PROCESS)) is not None:
                if process.steps_left:
                    process.steps_left -= 1
                    if not process.steps_left:
                        process.then()
                if process.is_held:
                    process.parked.append(step)
                    continue
            self._now += _STEP_S
            step.context.run(step.callback, *step.args)
