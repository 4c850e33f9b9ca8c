"""A command's connection to the services. `ask` picks the RPC by the type of its request."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

from rentier.platform.console import tell
from rentier.platform.paging import Ask, every_page
from rentier.server.location import Location
from rentier.server.service_registry import ServiceSet


@dataclass(frozen=True)
class Session:
    ask: Ask
    where: Location = field(default_factory=lambda: Location(None, None))
    as_json: bool = False
    why: str = ""
    # The services behind the gateway, which only the cluster's secret or the data folder's keys can reach.
    services: ServiceSet | None = None
    # This command started the server, which stops with it.
    has_own_server: bool = False
    # Of a ladder's entrant who has signed in.
    player_id: str = ""

    def pages(self, request: Any) -> AsyncIterator[Any]:
        return every_page(self.ask, request)

    def tell(self, value: object, *lines: str) -> None:
        tell(self.as_json, value, *lines)
