"""The services that a runner calls, and how long it waits for them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from rentier.platform.peers import Games, Ladders, Tournaments
from rentier.platform.retry import Retry
from rentier.platform.rpc.public import Gateway

_Request = TypeVar("_Request")
_Response = TypeVar("_Response")
PATIENCE_S = 30
"""By then the server has given the match up."""


class Server(NamedTuple):
    ladders: Ladders
    tournaments: Tournaments
    games: Games
    gateway: Gateway


async def patiently(call: Callable[[_Request], Awaitable[_Response]], request: _Request) -> _Response:
    return await Retry(0.1, 0.5, PATIENCE_S).call(lambda: call(request))
