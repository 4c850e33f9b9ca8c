"""A command's connection to the services. `ask` picks the RPC by the type of its request."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.message import Message

from rentier.platform.console import say, say_json
from rentier.platform.paging import every_page
from rentier.server.location import Location
from rentier.server.service_registry import ServiceSet

Ask = Callable[[Message], Awaitable[Any]]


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

    def pages(self, request: Any) -> AsyncIterator[Any]:
        return every_page(self.ask, request)

    def tell(self, value: object, *lines: str) -> None:
        """Prints `value` with --json, and otherwise `lines`."""
        if self.as_json:
            say_json(value)
        else:
            for line in lines:
                say(line)
