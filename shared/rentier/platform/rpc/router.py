"""Takes a call to an instance that can answer it: this process, the owner of its partition, or any other."""

import asyncio
import random
from collections.abc import Mapping
from typing import NamedTuple, Protocol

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
# A longer list of instances is kept for longer, so that a process reads as many entries in a cluster of any size.
_LEAST_FRESH_S, _FRESH_FOR_AN_INSTANCE_S = 10.0, 2.5
_FRESH_AFTER_A_FAILURE_S = 0.2


class InstanceDirectory(Protocol):
    @property
    def address(self) -> str:
        """This process's own."""

    async def of(self, service: str) -> Instances: ...


class _Listing(NamedTuple):
    addresses: list[str]
    owners: dict[int | None, str]
    read_s: float


class Router:
    """Every call is safe to repeat, so it is tried until its deadline.

    It reads these fields of a request that has them: `game_id` or `partition` picks the owner, `wait_ms` adds to the
    deadline, and `moved` has the owner looked up again.
    """

    def __init__(self, log: Log, caller: Caller, directory: InstanceDirectory, deadline_s: float) -> None:
        self.local: dict[str, object] = {}
        self._log, self._caller, self._directory, self._deadline_s = log, caller, directory, deadline_s
        self._known: dict[str, _Listing] = {}
        self._looking = asyncio.Lock()

    async def call(self, method: Method, request: Message, deadline_s: float | None = None) -> Message:
        service = getattr(request, "service", "") if method.service == OPERATOR else ""
        service = service if service in INTERNAL_SERVICES else method.service
        game_id = getattr(request, "game_id", "")
        number = partition_of(self._log, GAMES, game_id).number if game_id else getattr(request, "partition", None)
        # Only the words of a failure are kept. The error would hold this frame, and so the request, in a cycle.
        failure = f"The {service} service, its broker or its database does not answer."
        wait_s, is_stale = getattr(request, "wait_ms", 0) / 1000, getattr(request, "moved", False)
        here, retry = service in self.local, Retry(0.01, 0.5)
        try:
            async with asyncio.timeout((deadline_s or self._deadline_s) + wait_s):
                while True:
                    try:
                        address = self._directory.address if here else await self._find(service, number, is_stale)
                        if address == self._directory.address:
                            return await self.call_here(method, request)
                        return await self._caller.call(address, method, request, _ATTEMPT_S + wait_s, routed=True)
                    except NotOwnerError as error:
                        failure, number = str(error), error.number
                        if here:  # that was only a guess
                            here = False
                            continue
                    except UnavailableError as error:
                        failure, number = str(error), None
                    is_stale = True
                    await retry.pause()
        except TimeoutError:
            raise UnavailableError(failure) from None

    async def call_here(self, method: Method, request: Message) -> Message:
        if method.service not in self.local:
            raise UnavailableError(f"The {method.service} service is no longer at {self._directory.address}.")
        response: Message = await getattr(self.local[method.service], method.name)(request)
        return response

    async def _find(self, service: str, number: int | None, is_stale: bool) -> str:
        if not self._is_fresh(service, is_stale):
            async with self._looking:
                if not self._is_fresh(service, is_stale):
                    await self._look_up(service)
        addresses, owners, _ = self._known[service]
        if not addresses:
            raise UnavailableError(f"No instance of the {service} service is running.")
        return owners.get(number) or random.choice(addresses)

    def _is_fresh(self, service: str, is_stale: bool) -> bool:
        if (known := self._known.get(service)) is None:
            return False
        fresh_s = max(_LEAST_FRESH_S, _FRESH_FOR_AN_INSTANCE_S * len(known.addresses))
        return asyncio.get_running_loop().time() - known.read_s <= (_FRESH_AFTER_A_FAILURE_S if is_stale else fresh_s)

    async def _look_up(self, service: str) -> None:
        instances = await self._directory.of(service)
        owners: dict[int | None, str] = {n: address for address, numbers in instances.items() for n in numbers}
        self._known[service] = _Listing(list(instances), owners, asyncio.get_running_loop().time())
