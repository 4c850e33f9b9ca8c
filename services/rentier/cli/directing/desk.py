"""What a command works with: calls that are picked by the type of their request, and a way to show the answer."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.message import Message

from rentier.cli.backend import Where
from rentier.cli.terminal import say, say_json
from rentier.runtime.paging import every_page

Ask = Callable[[Message], Awaitable[Any]]


@dataclass(frozen=True)
class Desk:
    ask: Ask
    where: Where = field(default_factory=lambda: Where(None, None))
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
