"""Takes a call to an instance that can answer it: this process, the owner of its partition, or any other."""

import asyncio
import random
from collections.abc import Mapping
from typing import Protocol

from google.protobuf.message import Message

from rentier.errors import NotOwnerError, UnavailableError
from rentier.platform.log import GAMES, Log, partition_of
from rentier.platform.retry import Retry
from rentier.platform.rpc.caller import Caller
from rentier.platform.rpc.methods import INTERNAL_SERVICES, OPERATOR, Method

Instances = Mapping[str, list[int]]
"""The partitions of each instance of a service, by its address."""

# A frozen instance takes calls and never answers. This leaves time to ask another.
_ATTEMPT_S = 4
_FRESH_S, _FRESH_AFTER_A_FAILURE_S = 10.0, 0.2


class InstanceDirectory(Protocol):
    @property
    def address(self) -> str:
        """This process's own."""

    async def of(self, service: str) -> Instances: ...


class Router:
    """Every call is safe to repeat, so it is tried until its deadline."""

    def __init__(self, log: Log, caller: Caller, directory: InstanceDirectory, deadline_s: float) -> None:
        self.local: dict[str, object] = {}
        self._log, self._caller, self._directory, self._deadline_s = log, caller, directory, deadline_s
        self._known: dict[str, tuple[Instances, float]] = {}
        self._looking = asyncio.Lock()

    async def call(self, method: Method, request: Message, deadline_s: float | None = None) -> Message:
        service = getattr(request, "service", "") if method.service == OPERATOR else ""
        service = service if service in INTERNAL_SERVICES else method.service
        game_id = getattr(request, "game_id", "")
        number = partition_of(self._log, GAMES, game_id).number if game_id else getattr(request, "partition", None)
        # Only the words of a failure are kept. The error would hold this frame, and so the request, in a cycle.
        failure, fresh_s = f"The {service} service, its broker or its database does not answer.", _FRESH_S
        here, retry = service in self.local, Retry(0.01, 0.5)
        try:
            async with asyncio.timeout(deadline_s or self._deadline_s):
                while True:
                    try:
                        address = self._directory.address if here else await self._find(service, number, fresh_s)
                        if address == self._directory.address:
                            return await self.call_here(method, request)
                        return await self._caller.call(address, method, request, _ATTEMPT_S, routed=True)
                    except NotOwnerError as error:
                        failure, number, here = str(error), error.number, False
                    except UnavailableError as error:
                        failure, number = str(error), None
                    fresh_s = _FRESH_AFTER_A_FAILURE_S
                    await retry.pause()
        except TimeoutError:
            raise UnavailableError(failure) from None

    async def call_here(self, method: Method, request: Message) -> Message:
        if method.service not in self.local:
            raise UnavailableError(f"The {method.service} service is no longer at {self._directory.address}.")
        response: Message = await getattr(self.local[method.service], method.name)(request)
        return response

    async def _find(self, service: str, number: int | None, fresh_s: float) -> str:
        instances = await self._instances(service, fresh_s)
        if not instances:
            raise UnavailableError(f"No instance of the {service} service is running.")
        return random.choice(
            [address for address, numbers in instances.items() if number in numbers] or list(instances)
        )

    async def _instances(self, service: str, fresh_s: float) -> Instances:
        clock = asyncio.get_running_loop().time
        async with self._looking:
            if service not in self._known or clock() - self._known[service][1] > fresh_s:
                self._known[service] = await self._directory.of(service), clock()
        return self._known[service][0]
