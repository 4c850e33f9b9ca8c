"""Calls the gateway with the token and the address of whoever made a request."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from rentier.platform.retry import Retry, is_unavailable
from rentier.platform.slices import give_way

Take = Callable[[Any], Awaitable[None]]
GatewayCaller = Callable[[str, str, Message | AsyncIterator[Message], Take | None], Awaitable[Any]]
"""Takes a token, an address, a request or a stream of them, and for a stream what is given each response."""
_RATE_LIMIT_PAUSE_S = 0.1
_UNAVAILABLE_S = 60


@dataclass(frozen=True)
class Visitor:
    call_gateway: GatewayCaller
    token: str
    address: str

    async def ask(self, request: Message) -> Any:
        return await self.call_gateway(self.token, self.address, request, None)

    async def ask_with_retries(self, request: Message) -> Any:
        """For a later one of many calls: it keeps to the visitor's rate, and is not refused for it."""
        return await _at_the_rate().call(lambda: self.ask(request))

    async def ask_in_turn(self, request: Message) -> Any:
        """As `ask_with_retries`, for a long job, which gives way to the games before each call.

        It also waits for a service that is slow to answer, as one is while it first reads a large event.
        """

        async def ask() -> Any:
            await give_way()
            return await self.ask(request)

        patiently = Retry(_RATE_LIMIT_PAUSE_S, 1, _UNAVAILABLE_S, is_unavailable)
        return await patiently.call(lambda: _at_the_rate().call(ask))

    async def send(self, requests: AsyncIterator[Message]) -> Any:
        return await self.call_gateway(self.token, self.address, requests, None)

    async def follow(self, request: Message, take: Take) -> None:
        await self.call_gateway(self.token, self.address, request, take)


def _at_the_rate() -> Retry:
    return Retry(_RATE_LIMIT_PAUSE_S, _RATE_LIMIT_PAUSE_S, when=lambda error: error.reason == "RATE_LIMIT")
