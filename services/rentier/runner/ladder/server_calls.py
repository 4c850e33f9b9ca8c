"""The services that a runner calls, and how long it waits for them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from rentier.errors import LimitError
from rentier.platform.peers import Games, Ladders, Tournaments
from rentier.platform.retry import Retry
from rentier.platform.rpc.public import Gateway
from rentier.v1.identity_pb2 import GetGrantRequest

_Request = TypeVar("_Request")
_Response = TypeVar("_Response")
PATIENCE_S = 30
"""By then the server has given the match up."""


class Server(NamedTuple):
    ladders: Ladders
    tournaments: Tournaments
    games: Games
    gateway: Gateway

    async def try_token(self, token: str) -> None:
        """Raises unless a program could play with it. One that has used up its calls has only itself to blame."""
        with suppress(LimitError):
            async with self.gateway.admitted("identity", "get_grant", token, "", stream=False) as get_grant:
                await get_grant(GetGrantRequest())


async def patiently(call: Callable[[_Request], Awaitable[_Response]], request: _Request) -> _Response:
    return await Retry(0.1, 0.5, PATIENCE_S).call(lambda: call(request))
