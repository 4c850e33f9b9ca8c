"""What a command can do with a data folder and a cluster alike. `rentier --help` loads this, so it imports little."""

import os
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from rentier.bots.roster import Listing
    from rentier.server.wiring import Services

DEFAULT_DATA = Path("rentier-data")
_T = TypeVar("_T")


class Backend(Protocol):
    """As text, it is the folder or the address."""

    option: str
    """What another call needs, to find it."""

    @property
    def is_empty(self) -> bool:
        """Known, without asking any service, to hold nothing."""

    def reading(self) -> AbstractAsyncContextManager["Services"]:
        """Services that only answer. Any number of processes may have them, also while another hosts."""

    def ask(self, question: Callable[["Services"], Awaitable[_T]]) -> _T:
        import asyncio

        async def answer() -> _T:
            async with self.reading() as services:
                return await question(services)

        return asyncio.run(answer())

    def hosting(self, roster: Mapping[str, "Listing"]) -> AbstractAsyncContextManager["Services"]:
        """Services that are at work on whatever they are given."""


def data_folder(given: Path | None) -> Path:
    return given or Path(os.environ.get("RENTIER_DATA") or DEFAULT_DATA)
