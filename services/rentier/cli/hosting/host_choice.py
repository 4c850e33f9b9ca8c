"""Chooses from the options which server hosts a tournament. Only one with a clock needs a port for players."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from rentier.bots.roster import Listing
from rentier.cli.hosting.options import RunOptions
from rentier.errors import InputError
from rentier.server.data_folder import DataFolder
from rentier.server.location import Location
from rentier.server.open_files import allow_many_connections
from rentier.server.service_registry import ServiceSet
from rentier.server.workers import workers


def is_served(where: Location) -> bool:
    """Whether a server that is running already would host it."""
    return bool(where.server or DataFolder(where.data).served_at())


def check_jobs(call: RunOptions, where: Location) -> None:
    if call.jobs > 1 and (call.programs or call.clock is not None or is_served(where)):
        raise InputError("--jobs is for hosted bots in a data folder, with no server, --program or --clock.")


@asynccontextmanager
async def host_for(
    call: RunOptions, where: Location, roster: Mapping[str, Listing]
) -> AsyncIterator[tuple[ServiceSet, str]]:
    """Yields the services and the gateway's address, which is empty if nobody can connect."""
    if call.jobs > 1:
        folder, bots = DataFolder(where.data), call.registrations or []
        async with folder.hosting(roster, call.jobs) as services, workers(folder.path, bots, call.jobs):
            yield services, ""
        return
    if call.programs:
        allow_many_connections()
    if where.server or not (call.programs or call.clock is not None):
        async with where.backend().hosting(roster) as services:
            yield services, call.gateway or (where.server or "").split(",")[0].strip()
        return
    if not call.programs and not is_served(where):
        raise InputError(
            "--clock is for players who connect, so start `rentier serve` first, or give --server or --program."
        )
    from rentier.server.local_server import local_server  # hosted bots start sooner without it

    async with local_server(where.data, roster, call.gateway) as server:
        yield server.services, call.gateway or server.address
