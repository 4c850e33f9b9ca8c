"""Makes one internal call to one address, with a token made from the cluster's secret."""

import asyncio
from typing import Any

import grpc
from google.protobuf.message import Message
from grpc import aio

from rentier.errors import UnavailableError
from rentier.platform.clock import steady_clock
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.failures import error_of
from rentier.platform.rpc.methods import MOST_MESSAGE_BYTES, Method
from rentier.platform.settings import Settings

# Marks a call that has been routed already, and must not be passed on again.
ROUTED = ("rentier-routed", "1")
_UNUSED_S = 2 * 3600
# The first may only learn the server's time.
_TRIES = 2


class Caller:
    def __init__(self, settings: Settings) -> None:
        self._credentials = Credentials(settings.secret_path)
        self._tls = grpc.ssl_channel_credentials(settings.tls_ca_file.read_bytes()) if settings.tls_ca_file else None
        self._options: list[tuple[str, Any]] = [
            ("grpc.max_receive_message_length", MOST_MESSAGE_BYTES),
            ("grpc.enable_http_proxy", 0),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
            *([("grpc.ssl_target_name_override", settings.tls_name)] if self._tls and settings.tls_name else []),
        ]
        self._channels: dict[str, tuple[aio.Channel, float]] = {}
        self._offsets_s: dict[str, int] = {}  # of the servers whose clocks differ from this one

    async def call(self, address: str, method: Method, request: Message, deadline_s: float, *, routed: bool) -> Message:
        rpc: aio.UnaryUnaryMultiCallable[Message, Message] = (await self._channel(address)).unary_unary(
            method.path, method.request.SerializeToString, method.response.FromString
        )
        give_up_ms = steady_clock() + deadline_s * 1000
        for _ in range(_TRIES):
            metadata = [self._credentials.header(self._offsets_s.get(address, 0)), *([ROUTED] if routed else [])]
            try:
                return await rpc(request, timeout=(give_up_ms - steady_clock()) / 1000, metadata=metadata)
            except aio.AioRpcError as failure:
                if (offset_s := self._credentials.offset_s(dict(iter(failure.trailing_metadata() or ())))) is None:
                    raise error_of(failure, address) from None
                self._offsets_s[address] = offset_s
        raise UnavailableError(f"The clock at {address} keeps changing.")

    async def probe(self, address: str, deadline_s: float) -> str | None:
        """Returns the address if its process answers a health check, ready or not."""
        check: Any = (await self._channel(address)).unary_unary("/grpc.health.v1.Health/Check")
        try:
            await check(b"", timeout=deadline_s)
        except aio.AioRpcError:
            return None
        return address

    async def close(self) -> None:
        while self._channels:
            await self._channels.popitem()[1][0].close()

    async def _channel(self, address: str) -> aio.Channel:
        now = asyncio.get_running_loop().time()
        if address in self._channels:
            channel = self._channels[address][0]
        elif self._tls:
            channel = aio.secure_channel(address, self._tls, self._options)
        else:
            channel = aio.insecure_channel(address, self._options)
        self._channels[address] = channel, now
        # Instances come and go under ever new addresses.
        gone = [self._channels.pop(each) for each, (_, used) in list(self._channels.items()) if now - used > _UNUSED_S]
        if gone:
            self._offsets_s = {each: offset_s for each, offset_s in self._offsets_s.items() if each in self._channels}
        for unused, _ in gone:
            await unused.close()
        return channel
