"""Makes one internal call to one address, with a token made from the cluster's secret."""

import asyncio
from typing import Any

import grpc
from google.protobuf.message import Message
from grpc import aio

from rentier.errors import RentierError, UnavailableError
from rentier.platform.clock import steady_clock
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.failures import error_of, is_from_rentier
from rentier.platform.rpc.methods import MOST_MESSAGE_BYTES, Method
from rentier.platform.rpc.referral import Target, referral_in
from rentier.platform.rpc.tls_faults import CANNOT_CONNECT, probed_tls_fault
from rentier.platform.settings import Settings

# Marks a call that has been routed already, and must not be passed on again.
ROUTED = ("rentier-routed", "1")
_UNUSED_S = 2 * 3600
# The first three may only learn that a port has closed, which port to call, and the server's time.
_TRIES = 4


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
        self._channels: dict[Target, tuple[aio.Channel, float]] = {}
        self._offsets_s: dict[Target, int] = {}  # of the servers whose clocks differ from this one
        self._referred: dict[Target, Target] = {}  # from a players' port to the internal port of its process

    async def call(self, address: str, method: Method, request: Message, deadline_s: float, *, routed: bool) -> Message:
        given, give_up_ms = Target(address, bool(self._tls)), steady_clock() + deadline_s * 1000
        is_newly_referred = False
        for _ in range(_TRIES):
            target = self._referred.get(given, given)
            rpc: aio.UnaryUnaryMultiCallable[Message, Message] = (await self._channel(target)).unary_unary(
                method.path, method.request.SerializeToString, method.response.FromString
            )
            metadata = [self._credentials.header(self._offsets_s.get(target, 0)), *([ROUTED] if routed else [])]
            try:
                return await rpc(request, timeout=(give_up_ms - steady_clock()) / 1000, metadata=metadata)
            except aio.AioRpcError as failure:
                notes = dict(iter(failure.trailing_metadata() or ()))
                if (offset_s := self._credentials.offset_s(notes)) is not None:
                    self._offsets_s[target] = offset_s
                elif referral := referral_in(notes):
                    self._referred[given], is_newly_referred = referral.target(given), True
                elif target == given or is_from_rentier(notes):
                    raise await _error_of(failure, given, is_a_command=not routed) from None
                else:
                    self._referred.pop(given, None)  # a server that has restarted may have another port
                    if is_newly_referred and CANNOT_CONNECT in (failure.details() or ""):
                        raise _out_of_reach(given, target) from None
                    if is_newly_referred or steady_clock() >= give_up_ms:
                        raise error_of(failure, address) from None
        raise UnavailableError(f"The clock or the ports of {address} keep changing.")

    async def probe(self, address: str, deadline_s: float) -> str | None:
        """Returns the address if its process answers a health check, ready or not."""
        check: Any = (await self._channel(Target(address, bool(self._tls)))).unary_unary("/grpc.health.v1.Health/Check")
        try:
            await check(b"", timeout=deadline_s)
        except aio.AioRpcError:
            return None
        return address

    async def close(self) -> None:
        while self._channels:
            await self._channels.popitem()[1][0].close()

    async def _channel(self, target: Target) -> aio.Channel:
        now = asyncio.get_running_loop().time()
        if target in self._channels:
            channel = self._channels[target][0]
        elif self._tls and target.uses_tls:
            channel = aio.secure_channel(target.address, self._tls, self._options)
        else:
            channel = aio.insecure_channel(target.address, self._options)
        self._channels[target] = channel, now
        # Instances come and go under ever new addresses.
        gone = [self._channels.pop(each) for each, (_, used) in list(self._channels.items()) if now - used > _UNUSED_S]
        if gone:
            self._offsets_s = {each: offset_s for each, offset_s in self._offsets_s.items() if each in self._channels}
            self._referred = {given: each for given, each in self._referred.items() if each in self._channels}
        for unused, _ in gone:
            await unused.close()
        return channel


async def _error_of(failure: aio.AioRpcError, target: Target, *, is_a_command: bool) -> RentierError:
    """Only a command takes the time to find out why a server hung up."""
    details = failure.details() or ""
    fault = await asyncio.to_thread(probed_tls_fault, target.address, details) if is_a_command else ""
    return error_of(failure, target.address, fault)


def _out_of_reach(players: Target, internal: Target) -> UnavailableError:
    return UnavailableError(
        f"{players.address} is for players, and its port for operators, {internal.address}, cannot be reached from "
        "here. Run this on the server's machine, or start the server with a RENTIER_INTERNAL_PORT that you can reach."
    )
