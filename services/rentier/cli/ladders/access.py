"""The options of a command that an entrant may give. It imports little, for `--help`."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from rentier.cli.directing.access import DirectorAccess


@dataclass(frozen=True, kw_only=True)
class EntrantAccess(DirectorAccess):
    server: Annotated[
        str | None, Option("--server", metavar="HOST:PORT", help="The ladder's server; by default RENTIER_SERVER.")
    ] = None
    token: Annotated[
        str | None, Option("--token", metavar="TOKEN", help="A token or a personal link; by default RENTIER_TOKEN.")
    ] = None
    code: Annotated[str, Option("--code", metavar="CODE", help="The ladder's code, in place of a token.")] = ""
    name: Annotated[str, Option("--name", metavar="NAME", help="With --code: your name in the ladder.")] = ""

    @property
    def bearer(self) -> str:
        return super().bearer.rpartition("#token=")[2]
