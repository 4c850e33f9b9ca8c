"""Stores the appends of several partitions in one transaction, and so with one sync of the disk."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from rentier.platform.log import FencedError


class _Append(NamedTuple):
    store: Callable[[], int]
    announce: Callable[[int], None]


class GroupCommit:
    """A group is the appends that are asked for in one pass of the event loop."""

    def __init__(self, transaction: Callable[[], AbstractContextManager[None]]) -> None:
        self._transaction = transaction
        self._waiting: dict[asyncio.Future[int], _Append] = {}

    async def run(self, store: Callable[[], int], announce: Callable[[int], None]) -> int:
        """Returns the result of `store` once it is durable. `announce` gets it too, even if the caller is cancelled.

        `store` may raise `FencedError` before it writes, and then fails alone. Any other error fails the whole group.
        """
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._commit)
        result: asyncio.Future[int] = loop.create_future()
        self._waiting[result] = _Append(store, announce)
        return await result

    def _commit(self) -> None:
        group = {result: append for result, append in self._waiting.items() if not result.cancelled()}
        self._waiting = {}
        if not group:
            return  # the log may have been closed since
        stored = {}
        try:
            with self._transaction():
                for result, append in group.items():
                    try:
                        stored[result] = append.store()
                    except FencedError as error:
                        result.set_exception(error)
        except Exception as error:
            for result in group:
                if not result.done():
                    result.set_exception(error)
        else:
            for result, end in stored.items():
                result.set_result(end)
                group[result].announce(end)
