"""Spreading work over processes, with only a few pieces under way at a time. Private."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from typing import Generic, Self, TypeVar

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")

_PIECES_FOR_EACH_PROCESS = 8
# About what it takes to start the others, so work that is done by then never pays for that.
ALONE_S = 0.3


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProcessPool(Generic[_Piece, _Result]):
    """Results come in the order of their pieces. The first `alone_s` of work are done in this process."""

    def __init__(self, work: Callable[[_Piece], _Result], jobs: int, alone_s: float = ALONE_S) -> None:
        self._work, self._jobs, self._alone_s = work, jobs, alone_s
        self._pool: ProcessPoolExecutor | None = None
        self._under_way: deque[Future[_Result]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def give(self, piece: _Piece) -> list[_Result]:
        """Returns the result that makes room for it, if one has to."""
        if self._jobs == 1 or self._alone_s > 0:
            began = time.perf_counter()
            result = self._work(piece)
            self._alone_s -= time.perf_counter() - began
            return [result]
        with _ignoring_ctrl_c():
            self._pool = self._pool or ProcessPoolExecutor(self._jobs, get_context("spawn"), _end_with_the_parent)
            self._under_way.append(self._pool.submit(self._work, piece))
        is_full = len(self._under_way) > self._jobs * _PIECES_FOR_EACH_PROCESS
        return [self._under_way.popleft().result()] if is_full else []

    def rest(self) -> Iterator[_Result]:
        while self._under_way:
            yield self._under_way.popleft().result()

    def map(self, pieces: Iterable[_Piece]) -> Iterator[_Result]:
        with self:
            for piece in pieces:
                yield from self.give(piece)
            yield from self.rest()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes that start meanwhile ignore Ctrl-C for good, and leave it to this one to stop them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _end_with_the_parent() -> None:
    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
