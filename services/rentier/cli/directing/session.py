"""What a command works with: calls that are picked by the type of their request, and a way to show the answer."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.message import Message

from rentier.platform.console import say, say_json
from rentier.platform.paging import every_page
from rentier.server.location import Location

Ask = Callable[[Message], Awaitable[Any]]


@dataclass(frozen=True)
class Session:
    ask: Ask
    where: Location = field(default_factory=lambda: Location(None, None))
    as_json: bool = False
    why: str = ""
    # The bots that the server is known to have. Without the cluster's secret, only the house's are known.
    bots: Callable[[], Awaitable[list[str]]] | None = None
    # The server is this command's own, and stops with it.
    is_brief: bool = False

    def pages(self, request: Any) -> AsyncIterator[Any]:
        return every_page(self.ask, request)

    def tell(self, value: object, *lines: str) -> None:
        """The first with --json, and otherwise the rest."""
        if self.as_json:
            say_json(value)
        else:
            for line in lines:
                say(line)
