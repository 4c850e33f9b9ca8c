"""The options that say which server to call, and as whom. It imports little, for `--help`."""

import os
from dataclasses import dataclass
from typing import Annotated

from typer import Option

from rentier.cli.options import CaFile, Data, Json, Server, Tls, TlsName
from rentier.server.location import Location


@dataclass(frozen=True, kw_only=True)
class DirectorAccess:
    why: Annotated[str, Option("--why", metavar="TEXT", help="The reason, for the log.")] = ""
    by: Annotated[str, Option("--by", metavar="NAME", help="Who acts, without a token; by default this user.")] = ""
    data: Data = None
    server: Server = None
    token: Annotated[
        str | None, Option("--token", metavar="TOKEN", help="By default RENTIER_TOKEN, or else the cluster's secret.")
    ] = None
    tls: Tls = False
    ca_file: CaFile = None
    tls_name: TlsName = None
    patience_s: Annotated[
        float | None,
        Option("--patience", min=0, metavar="SECONDS", help="How long to retry in an outage; by default 30."),
    ] = None
    as_json: Json = False

    @property
    def where(self) -> Location:
        return Location(self.data, self.server)

    @property
    def bearer(self) -> str:
        """The token, or empty if the cluster's secret or the folder's keys are to be used."""
        return (self.token or os.environ.get("RENTIER_TOKEN", "")).strip().removeprefix("Bearer ")

    @property
    def asks_for_tls(self) -> bool:
        return self.tls or bool(self.ca_file or self.tls_name)

    @property
    def uses_tls(self) -> bool:
        return self.asks_for_tls or bool(os.environ.get("RENTIER_TLS_CA_FILE"))
