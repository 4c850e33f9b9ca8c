"""A running cluster, as a command sees it."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rentier.errors import UnavailableError
from rentier.rpc.addresses import split_address
from rentier.rpc.caller import Caller
from rentier.rpc.methods import METHODS, Method, Proxy
from rentier.runtime.settings import load_settings

if TYPE_CHECKING:
    from rentier.cli.wiring import Services

_T = TypeVar("_T")
_LEAST_TRY_S = 0.6


class Cluster:
    """`server` is the address of any copy of any service, or several with commas."""

    is_empty = False

    def __init__(self, server: str) -> None:
        self._addresses = ["{}:{}".format(*split_address(address, "--server")) for address in server.split(",")]
        self._settings = load_settings()
        self._name = ",".join(self._addresses)
        self.option = "" if server == os.environ.get("RENTIER_SERVER") else f"--server {self._name}"

    def __str__(self) -> str:
        return self._name

    def ask(self, question: Callable[["Services"], Awaitable[_T]]) -> _T:
        async def answer() -> _T:
            async with self.hosting({}) as services:
                return await question(services)

        return asyncio.run(answer())

    @asynccontextmanager
    async def hosting(self, roster: Mapping[str, object]) -> AsyncIterator["Services"]:
        """The bots are those that the game service was started with."""
        caller = Caller(self._settings)

        async def call(method: Method, request: Any) -> Any:
            return await self._call(caller, method, request)

        try:
            yield cast("Services", SimpleNamespace(**{each.service: Proxy(each.service, call) for each in METHODS}))
        finally:
            await caller.close()

    async def _call(self, caller: Caller, method: Method, request: Any) -> Any:
        """All of the addresses share one deadline."""
        clock, untried = asyncio.get_running_loop().time, len(self._addresses)
        deadline = clock() + self._settings.deadline_s
        while True:
            address, untried = self._addresses[0], untried - 1
            try:
                return await caller.call(address, method, request, deadline - clock(), routed=False)
            except UnavailableError:
                self._addresses.sort(key=address.__eq__)  # the next try starts with another
                if not untried or deadline - clock() < _LEAST_TRY_S:
                    raise
