"""Sitting out a cluster's outage, for commands that take long and are already under way."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from rentier.errors import UnavailableError
from rentier.platform.console import warn

_Request = TypeVar("_Request")
_Response = TypeVar("_Response")
_PATIENCE_S = 300


def with_retries(call: Callable[[_Request], Awaitable[_Response]]) -> Callable[[_Request], Awaitable[_Response]]:
    async def until_answered(request: _Request) -> _Response:
        clock = asyncio.get_running_loop().time
        give_up, warned = clock() + _PATIENCE_S, False
        while True:
            try:
                return await call(request)
            except UnavailableError as error:
                if clock() > give_up:
                    raise
                if not warned:
                    warn(f"{error} Waiting for up to {_PATIENCE_S // 60} minutes.")
                warned = True
            await asyncio.sleep(0.5)

    return until_answered
