"""Calls the gateway with the token and the address of whoever made a request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from rentier.platform.retry import Retry

Take = Callable[[Any], Awaitable[None]]
GatewayCaller = Callable[[str, str, Message, Take | None], Awaitable[Any]]
"""Takes a token, an address, a request, and for a stream what is given each response."""
_RATE_LIMIT_PAUSE_S = 0.1


@dataclass(frozen=True)
class Visitor:
    call_gateway: GatewayCaller
    token: str
    address: str

    async def ask(self, request: Message) -> Any:
        return await self.call_gateway(self.token, self.address, request, None)

    async def ask_with_retries(self, request: Message) -> Any:
        """For a later one of many calls: it keeps to the visitor's rate, and is not refused for it."""
        retry = Retry(_RATE_LIMIT_PAUSE_S, _RATE_LIMIT_PAUSE_S, when=lambda error: error.reason == "RATE_LIMIT")
        return await retry.call(lambda: self.ask(request))

    async def follow(self, request: Message, take: Take) -> None:
        await self.call_gateway(self.token, self.address, request, take)
