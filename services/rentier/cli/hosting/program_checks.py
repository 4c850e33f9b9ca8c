"""Checks, before a tournament starts, which programs can be started and in what sandbox."""

from pathlib import Path

from rentier.cli.hosting.options import RunOptions
from rentier.errors import InputError
from rentier.platform.console import warn
from rentier.platform.settings import load_settings
from rentier.runner.files.host_places import host_places
from rentier.runner.files.visible_files import plan_views
from rentier.runner.lineup import Lineup
from rentier.runner.sandbox.check import obstacle
from rentier.runner.sandbox.mounts import FileView
from rentier.server.location import Location
from rentier.text.words import listed

_CONTAINER_CLIENTS = ("docker", "podman")


def prepare(call: RunOptions, where: Location, lineup: Lineup) -> dict[str, FileView | None]:
    """The programs to start, each with the files that it sees, or None if it is trusted."""
    missing = {name: command.missing for name, command in lineup.commands.items() if command.missing}
    if call.trust_programs:
        _settle_missing(missing, call.allow_missing)
        return {name: None for name in lineup.commands if name not in missing}
    _refuse_containers(lineup)
    places = host_places(load_settings(where.data), call.sheet, call.registrations or [], lineup.logs)
    plan = plan_views(lineup.commands, lineup.more_files, places)
    _settle_missing(missing := plan.unreachable | missing, call.allow_missing)
    if cause := obstacle():
        raise InputError(f"No sandbox can be made for the programs: {cause}. For your own code, give --trust-programs.")
    for note in plan.notes:
        warn(note)
    return {name: view for name, view in plan.views.items() if name not in missing}


def _settle_missing(causes: dict[str, str], allowed: bool) -> None:
    sentences = [f"The program {name} cannot be started, as {cause}." for name, cause in sorted(causes.items())]
    if sentences and not allowed:
        raise InputError(" ".join([*sentences, f"To go on with {listed(sorted(causes))} absent, add --allow-missing."]))
    for sentence in sentences:
        warn(f"{sentence} Whoever plays it is absent.")


def _refuse_containers(lineup: Lineup) -> None:
    for name, command in lineup.commands.items():
        if (client := Path(command.words[command.start]).name) in _CONTAINER_CLIENTS:
            raise InputError(
                f"The program {name} needs {client}, which does not work in the sandbox; "
                "give the command that the container runs, or add --trust-programs."
            )
