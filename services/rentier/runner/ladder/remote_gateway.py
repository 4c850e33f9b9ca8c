"""Passes public calls on to a gateway in another process."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from grpc import aio

from rentier.client.channel import method_for, open_channel
from rentier.client.failures import error_of
from rentier.platform.rpc.methods import PUBLIC_METHODS
from rentier.platform.settings import Settings

_REQUESTS = {(method.service, method.name): method.request for method in PUBLIC_METHODS}
_CALL_S = 30


class RemoteGateway:
    def __init__(self, address: str, settings: Settings) -> None:
        self._address = address
        self._channel: aio.Channel = open_channel(address, False, settings.tls_ca_file, settings.tls_name, aio)

    async def aclose(self) -> None:
        await self._channel.close()

    @asynccontextmanager
    async def admitted(
        self, service: str, name: str, token: str, address: str, *, stream: bool
    ) -> AsyncIterator[Callable[[Any], Any]]:
        rpc = partial(
            method_for(self._channel, _REQUESTS[service, name]), metadata=[("authorization", f"Bearer {token}")]
        )
        try:
            yield partial(_responses, rpc) if stream else partial(rpc, timeout=_CALL_S)
        except aio.AioRpcError as failure:
            raise error_of(failure, self._address) from None


async def _responses(rpc: Callable[[Any], Any], request: object) -> AsyncIterator[object]:
    call = rpc(request)
    try:
        async for response in call:
            yield response
    finally:
        call.cancel()
