"""Calls the gateway with the token and the address of whoever made a request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol

from google.protobuf.message import Message

from rentier.platform.retry import Retry

Take = Callable[[Any], Awaitable[None]]
_RATE_LIMIT_PAUSE_S = 0.1


class GatewayCaller(Protocol):
    async def call(self, token: str, address: str, request: Message, take: Take | None = None) -> Any: ...


@dataclass(frozen=True)
class Visitor:
    gateway: GatewayCaller
    token: str
    address: str

    async def ask(self, request: Message) -> Any:
        return await self.gateway.call(self.token, self.address, request)

    async def ask_with_retries(self, request: Message) -> Any:
        """For a later one of many calls: it keeps to the visitor's rate, and is not refused for it."""
        retry = Retry(_RATE_LIMIT_PAUSE_S, _RATE_LIMIT_PAUSE_S, when=lambda error: error.reason == "RATE_LIMIT")
        return await retry.call(lambda: self.ask(request))

    async def follow(self, request: Message, take: Take) -> None:
        await self.gateway.call(self.token, self.address, request, take)
