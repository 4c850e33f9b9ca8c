"""Whoever a request comes from, as the gateway sees them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol

from google.protobuf.message import Message

from rentier.errors import LimitError

Take = Callable[[Any], Awaitable[None]]
_RATE_LIMIT_PAUSE_S = 0.1


class Gateway(Protocol):
    async def call(self, token: str, address: str, request: Message, take: Take | None = None) -> Any: ...


@dataclass(frozen=True)
class Visitor:
    gateway: Gateway
    token: str
    address: str

    async def ask(self, request: Message) -> Any:
        return await self.gateway.call(self.token, self.address, request)

    async def ask_with_retries(self, request: Message) -> Any:
        """For a later one of many calls: it keeps to the visitor's rate, and is not refused for it."""
        while True:
            try:
                return await self.ask(request)
            except LimitError as limit:
                if limit.reason != "RATE_LIMIT":
                    raise
            await asyncio.sleep(_RATE_LIMIT_PAUSE_S)

    async def follow(self, request: Message, take: Take) -> None:
        await self.gateway.call(self.token, self.address, request, take)
