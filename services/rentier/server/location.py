"""Where a command finds the services: in a data folder, or in a cluster."""

import os
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from rentier.errors import InputError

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


class Location:
    """The options --data and --server. Nothing is imported or opened until `backend` is called."""

    def __init__(self, data: Path | None, server: str | None) -> None:
        if data and server:
            raise InputError("Give --data or --server, not both.")
        self.server = server or (None if data else os.environ.get("RENTIER_SERVER"))
        self.data = data_folder(data)

    def backend(self) -> Backend:
        if self.server:
            from rentier.server.cluster import Cluster

            return Cluster(self.server)
        from rentier.server.data_folder import DataFolder

        return DataFolder(self.data)


def data_folder(given: Path | None) -> Path:
    return given or Path(os.environ.get("RENTIER_DATA") or DEFAULT_DATA)
