"""Calls the services of a running cluster, for a command."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial

from google.protobuf.message import Message

from rentier.errors import UnavailableError
from rentier.platform.rpc.addresses import split_address
from rentier.platform.rpc.caller import Caller
from rentier.platform.rpc.methods import INTERNAL_SERVICES, Call, Method, Proxy
from rentier.platform.settings import Settings, load_settings
from rentier.server.backend import Backend
from rentier.server.service_registry import ServiceSet

_PROBE_S = 0.9


def proxies(call: Call) -> ServiceSet:
    """Services whose RPCs are all passed to `call`."""
    return ServiceSet({name: Proxy(name, call) for name in INTERNAL_SERVICES}.__getitem__)


class Cluster(Backend[ServiceSet]):
    """`server` is the address of any instance of any service, or several with commas."""

    is_empty = False

    def __init__(self, server: str, settings: Settings | None = None) -> None:
        self._addresses = ["{}:{}".format(*split_address(address, "--server")) for address in server.split(",")]
        self._settings = settings or load_settings()
        self._chosen = ""
        self.option = "" if server == os.environ.get("RENTIER_SERVER") else f"--server {self}"

    def __str__(self) -> str:
        return ",".join(self._addresses)

    def reading(self) -> AbstractAsyncContextManager[ServiceSet]:
        return self.hosting({})

    @asynccontextmanager
    async def hosting(self, roster: Mapping[str, object]) -> AsyncIterator[ServiceSet]:
        """The bots are those that the game service was started with."""
        caller = Caller(self._settings)
        try:
            yield proxies(partial(self._call, caller))
        finally:
            await caller.close()

    async def _call(self, caller: Caller, method: Method, request: Message) -> Message:
        """All of the addresses share one deadline."""
        clock, tries = asyncio.get_running_loop().time, len(self._addresses)
        deadline = clock() + self._settings.deadline_s
        while True:
            address = self._chosen = self._chosen or await self._first_alive(caller)
            try:
                return await caller.call(address, method, request, deadline - clock(), routed=False)
            except UnavailableError:
                self._chosen, tries = "", tries - 1
                if not tries or deadline - clock() < _PROBE_S:
                    raise

    async def _first_alive(self, caller: Caller) -> str:
        """A frozen instance would use up the whole deadline, so where there is a choice each is asked first."""
        if len(self._addresses) > 1:
            probes = [asyncio.create_task(caller.probe(address, _PROBE_S)) for address in self._addresses]
            try:
                for probe in asyncio.as_completed(probes):
                    if address := await probe:
                        return address
            finally:
                for task in probes:
                    task.cancel()
        return self._addresses[0]
