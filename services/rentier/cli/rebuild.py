"""`rentier rebuild`."""

from rentier.cli.backend import Where
from rentier.cli.folder import DataFolder
from rentier.cli.patience import patiently
from rentier.cli.service_names import WITH_TABLES
from rentier.cli.terminal import say, say_json
from rentier.cli.wiring import Services
from rentier.errors import DamagedProjectionError
from rentier.story import listed
from rentier.v1.operator_service_pb2 import DropProjectionRequest, FillProjectionRequest


def run(where: Where, as_json: bool) -> None:
    backend = where.backend()
    try:
        backend.ask(_rebuild)
    except DamagedProjectionError:
        if not isinstance(backend, DataFolder):
            raise
        backend.discard_projections()
        backend.ask(_rebuild)
    if as_json:
        say_json({"rebuilt": WITH_TABLES})
    else:
        say(f"Rebuilt the tables of {listed(WITH_TABLES)} from the log.")


async def _rebuild(services: Services) -> None:
    """One at a time, so that the others go on answering."""
    for service in WITH_TABLES:
        await services.operator.drop_projection(DropProjectionRequest(service=service))
        done = False
        while not done:
            done = (await patiently(services.operator.fill_projection)(FillProjectionRequest(service=service))).done
