"""What a command can do with a data folder and a cluster alike. `rentier --help` loads this, so it imports little."""

import os
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from rentier.server.service_registry import ServiceSet

if TYPE_CHECKING:
    from rentier.bots.roster import Listing

_T = TypeVar("_T")
_S = TypeVar("_S", bound=ServiceSet, covariant=True)


class Backend(Protocol[_S]):
    """As text, it is the folder or the address."""

    option: str
    """The option that points another command at it, or empty if none is needed."""

    @property
    def is_empty(self) -> bool:
        """Whether it is known to hold nothing, without asking any service."""

    def reading(self) -> AbstractAsyncContextManager[_S]:
        """Services that only answer. Any number of processes may have them, also while another hosts."""

    def ask(self, question: Callable[[_S], Awaitable[_T]]) -> _T:
        import asyncio

        async def answer() -> _T:
            async with self.reading() as services:
                return await question(services)

        return asyncio.run(answer())

    def hosting(self, roster: Mapping[str, "Listing"]) -> AbstractAsyncContextManager[_S]:
        """Services that are running, and so can host games."""


def data_folder(given: Path | None) -> Path:
    return given or Path(os.environ.get("RENTIER_DATA") or "rentier-data")
