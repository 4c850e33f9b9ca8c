"""The options that `rentier bot` and `rentier play` share: how to reach the server, and what to play."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from rentier.cli.options import PRESET_NAMES, CaFile, Data, Edition, Json, Seed, Settings, Tls, TlsName


@dataclass(frozen=True, kw_only=True)
class PlayerOptions:
    server: Annotated[str | None, Option(metavar="HOST:PORT", help="By default RENTIER_SERVER.")] = None
    token: Annotated[
        str | None, Option("--token", metavar="TOKEN", help="A player's token; by default RENTIER_TOKEN.")
    ] = None
    code: Annotated[str, Option("--code", metavar="CODE", help="An event's code. With --name, it needs no token.")] = ""
    name: Annotated[str, Option("--name", metavar="NAME", help="The name to play under.")] = ""
    join: Annotated[str, Option(metavar="EVENT", help="The id of a game or tournament to take part in.")] = ""
    against: Annotated[str, Option(metavar="A,B,C", help="Make a game against these bots of the host's.")] = ""
    rules: Annotated[str, Option(metavar="PRESET", help=f"Of a new game: {PRESET_NAMES}; by default arena.")] = ""
    edition: Edition = ""
    option: Settings = None
    clock: Annotated[str, Option(metavar="PRESET", help="Of a new game: bots, live or days.")] = ""
    max_rounds: Annotated[
        int | None, Option(min=1, max=1000, metavar="N", help="A new game ends after this round.")
    ] = None
    seed: Seed = None
    tls: Tls = False
    ca_file: CaFile = None
    tls_name: TlsName = None
    patience: Annotated[
        float | None, Option(min=0, metavar="SECONDS", help="How long to wait in an outage; by default 300.")
    ] = None
    data: Data = None
    as_json: Json = False

    @property
    def shapes_a_game(self) -> bool:
        given = (self.against, self.rules, self.edition, self.option, self.clock, self.max_rounds)
        return any(given) or self.seed is not None

    @property
    def registers(self) -> bool:
        return bool(self.code and self.name)
