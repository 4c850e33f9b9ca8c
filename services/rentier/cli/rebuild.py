"""`rentier rebuild`."""

from pathlib import Path

from rentier.cli.folder import DataFolder
from rentier.cli.terminal import say, say_json
from rentier.cli.wiring import Services
from rentier.errors import DamagedProjectionError
from rentier.story import listed


def run(data: Path, as_json: bool) -> None:
    folder = DataFolder(data)
    try:
        names = folder.ask(_rebuild)
    except DamagedProjectionError:
        folder.discard_projections()
        names = folder.ask(_rebuild)
    if as_json:
        say_json({"rebuilt": names})
    else:
        say(f"Rebuilt the tables of {listed(names)} from the log.")


async def _rebuild(services: Services) -> list[str]:
    for projector in services.projectors:
        await projector.rebuild()
    return [projector.name for projector in services.projectors]
