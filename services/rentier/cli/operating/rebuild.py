"""`rentier rebuild`."""

from rentier.errors import DamagedProjectionError
from rentier.platform.console import tell
from rentier.platform.retry import with_retries
from rentier.server.data_folder import DataFolder
from rentier.server.location import Location
from rentier.server.service_registry import OPTIONAL, WITH_TABLES, ServiceSet
from rentier.text.words import listed
from rentier.v1.operator_service_pb2 import DropProjectionRequest, FillProjectionRequest, GetStatusRequest


def run(where: Location, as_json: bool) -> None:
    backend = where.backend()
    try:
        rebuilt = backend.ask(_rebuild)
    except DamagedProjectionError:
        if not isinstance(backend, DataFolder):
            raise
        backend.discard_projections()
        rebuilt = backend.ask(_rebuild)
    tell(as_json, {"rebuilt": rebuilt}, f"Rebuilt the tables of {listed(rebuilt)} from the log.")


async def _rebuild(services: ServiceSet) -> list[str]:
    """One at a time, since each needs room for a second set of its tables."""
    running = {each.service for each in (await services.operator.get_status(GetStatusRequest())).copies}
    names = [name for name in WITH_TABLES if name != OPTIONAL or name in running or not running]  # a folder lists none
    for service in names:
        await services.operator.drop_projection(DropProjectionRequest(service=service))
        done = False
        while not done:
            done = (await with_retries(services.operator.fill_projection)(FillProjectionRequest(service=service))).done
    return names
