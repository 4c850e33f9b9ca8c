"""The one port that a ladder's programs can reach. It passes on only what is needed to play, for seats in play.

A program could carry its author's token or the ladder's code. With the whole gateway in reach, it could then keep notes
from game to game, or have its thinking done outside the sandbox.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any

from grpc import aio

from rentier.errors import ForbiddenError, UnauthenticatedError
from rentier.platform.proxies import TrustedProxies
from rentier.platform.rpc.public import MOST_REQUEST_BYTES, Gateway, PublicCalls
from rentier.platform.rpc.server import PUBLIC_OPTIONS

_CALLS = {
    "play": ("play", "follow", "act"),
    "identity": ("get_grant", "renew_token"),
    "lobby": ("join_game", "enter_tournament"),  # for a seat's token they change nothing
    "watch": (
        *("get_game", "watch_game", "read_game"),
        *("get_tournament", "read_tournament", "list_tables", "list_standings"),
    ),
}
_OPTIONS = [
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MOST_REQUEST_BYTES),
    ("grpc.max_concurrent_streams", 16),  # on each connection
]


class ProgramPort:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self._tokens = gateway, set[str]()
        self._server = aio.server(handlers=[PublicCalls(self, TrustedProxies(""))], options=_OPTIONS + PUBLIC_OPTIONS)
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"

    async def start(self) -> None:
        await self._server.start()

    async def stop(self) -> None:
        await self._server.stop(grace=None)

    @contextmanager
    def admitting(self, token: str) -> Iterator[None]:
        self._tokens.add(token)
        try:
            yield
        finally:
            self._tokens.discard(token)

    def admitted(
        self, service: str, name: str, token: str, address: str, *, stream: bool
    ) -> AbstractAsyncContextManager[Callable[[Any], Any]]:
        if token not in self._tokens:
            raise UnauthenticatedError("A ladder's program can use only the token in its RENTIER_TOKEN.")
        if name not in _CALLS.get(service, ()):
            raise ForbiddenError("A ladder's program can only play and watch its game.")
        return self._gateway.admitted(service, name, token, address, stream=stream)
