"""The values of the options that say which server to call, and as whom. It imports little, for `--help`."""

import os
from dataclasses import dataclass
from pathlib import Path

from rentier.server.location import Location


@dataclass(frozen=True)
class DirectorAccess:
    data: Path | None = None
    server: str | None = None
    token: str | None = None
    tls: bool = False
    ca_file: Path | None = None
    tls_name: str | None = None
    patience_s: float | None = None
    by: str = ""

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
