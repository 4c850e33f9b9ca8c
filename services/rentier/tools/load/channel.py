"""One connection to the server, and calls on it that outlast an outage."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from google.protobuf.message import Message
from grpc import aio

from rentier.client.channel import method_for, open_channel
from rentier.client.failures import error_of, will_pass
from rentier.platform.retry import Retry
from rentier.v1.play_pb2 import PlayRequest

_CALL_S = 30


@dataclass(frozen=True)
class Target:
    """`token` is an operator's."""

    server: str
    token: str
    tls: bool = False
    ca_file: Path | None = None
    tls_name: str | None = None


class RetryingChannel:
    def __init__(self, target: Target, token: str, patience_s: float) -> None:
        self.server, self.patience_s = target.server, patience_s
        self._headers = (("authorization", f"Bearer {token}"),) if token else ()
        self._channel = open_channel(target.server, target.tls, target.ca_file, target.tls_name, aio)

    async def call(self, request: Message, passing: Collection[str] = ()) -> Any:
        """Makes the call that takes this type of request. `passing` are further reasons to try again for."""
        method, timeout_s = method_for(self._channel, type(request)), min(_CALL_S, max(1, self.patience_s))

        async def attempt() -> Any:
            try:
                return await method(request, timeout=timeout_s, metadata=self._headers)
            except aio.AioRpcError as failure:
                raise await asyncio.to_thread(error_of, failure, self.server, may_probe=True) from None

        return await Retry(0.05, 1, self.patience_s, lambda e: will_pass(e) or e.reason in passing).call(attempt)

    def play(self) -> Any:
        return method_for(self._channel, PlayRequest)(metadata=self._headers)

    async def close(self) -> None:
        await self._channel.close()
