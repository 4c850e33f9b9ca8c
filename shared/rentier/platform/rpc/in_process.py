"""The public calls of a gateway in this process, admitted and answered as they are over gRPC."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from google.protobuf.message import Message

from rentier.errors import first_cause
from rentier.platform.rpc.encoding import decoded
from rentier.platform.rpc.methods import PUBLIC_METHOD_FOR
from rentier.platform.rpc.public import Gateway
from rentier.platform.rpc.public_failures import fit_to_tell


async def call_in_process(
    gateway: Gateway,
    token: str,
    address: str,
    request: Message | AsyncIterator[Message],
    take: Callable[[Any], Awaitable[None]] | None,
) -> Any:
    """A stream gives each of its responses to `take`. Raises only what the public may be told."""
    if isinstance(request, Message):
        method = PUBLIC_METHOD_FOR[type(request)]
    else:
        first = await anext(request)
        method, request = PUBLIC_METHOD_FOR[type(first)], _chained(first, request)
    try:
        admitted = gateway.admitted(method.service, method.name, token, address, stream=take is not None)
        async with admitted as call:
            if take is None:
                return await call(request)
            async with aclosing(call(request)) as responses:
                async for response in responses:
                    await take(decoded(response, method.response))
            return None
    except Exception as failure:
        raise fit_to_tell(first_cause(failure), method) from None


async def _chained(first: Message, rest: AsyncIterator[Message]) -> AsyncIterator[Message]:
    yield first
    async for message in rest:
        yield message
