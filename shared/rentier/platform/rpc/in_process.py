"""The public calls of a gateway in this process, admitted and answered as they are over gRPC."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import Any

from google.protobuf.message import Message

from rentier.errors import first_cause
from rentier.platform.rpc.methods import PUBLIC_METHODS
from rentier.platform.rpc.public import Gateway
from rentier.platform.rpc.public_failures import fit_to_tell

_METHODS = {method.request: method for method in PUBLIC_METHODS}


class InProcess:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def call(
        self, token: str, address: str, request: Message, take: Callable[[Any], Awaitable[None]] | None = None
    ) -> Any:
        """A stream gives each of its responses to `take`. Raises only what the public may be told."""
        method = _METHODS[type(request)]
        try:
            admitted = self._gateway.admitted(method.service, method.name, token, address, stream=take is not None)
            async with admitted as call:
                if take is None:
                    return await call(request)
                async with aclosing(call(request)) as responses:
                    async for response in responses:
                        await take(response)
                return None
        except Exception as failure:
            raise fit_to_tell(first_cause(failure), method) from None
