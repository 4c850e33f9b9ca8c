"""Answers an operator's calls: the status of the cluster, and rebuilding a service's tables."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version

from rentier.errors import InputError, UnavailableError
from rentier.platform.log import Log
from rentier.platform.runtime.projector import Projector
from rentier.platform.runtime.service import Service
from rentier.server.service_registry import SERVICES, WITH_TABLES
from rentier.v1 import operator_service_pb2 as api

LookUp = Callable[[str], Awaitable[Mapping[str, list[int]]]]

# Well inside a call's deadline.
_FILLING_S = 2
# Read at the start, since an upgrade changes the installed files under a process that still runs the old code.
_VERSION = version("rentier")


class Operator:
    def __init__(self, log: Log, service_named: Callable[[str], Service | None], look_up: LookUp | None) -> None:
        self._log, self._service_named, self._look_up = log, service_named, look_up

    async def get_status(self, request: api.GetStatusRequest) -> api.GetStatusResponse:
        status = api.GetStatusResponse(partition_count=self._log.partition_count, version=_VERSION)
        for service in SERVICES:
            for address, numbers in sorted((await self._look_up(service)).items()) if self._look_up else ():
                status.copies.add(service=service, address=address, partitions=numbers)
        return status

    async def drop_projection(self, request: api.DropProjectionRequest) -> api.DropProjectionResponse:
        for projector in self._projectors(request.service):
            await projector.begin_rebuild()
        return api.DropProjectionResponse()

    async def fill_projection(self, request: api.FillProjectionRequest) -> api.FillProjectionResponse:
        with suppress(TimeoutError):
            async with asyncio.timeout(_FILLING_S):
                for projector in self._projectors(request.service):
                    await projector.finish_rebuild()
                return api.FillProjectionResponse(done=True)
        return api.FillProjectionResponse(done=False)

    def _projectors(self, service: str) -> Sequence[Projector]:
        if service not in WITH_TABLES:
            raise InputError(f"{service!r} is not a service that keeps tables.")
        if (here := self._service_named(service)) is None:
            raise UnavailableError(f"The {service} service is no longer here.")
        return here.projectors
