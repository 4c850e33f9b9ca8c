"""The stored logs, whether a folder, a cluster or a gateway answers for them."""

from collections.abc import AsyncIterator
from typing import Any

from rentier.cli.directing.desk import Ask
from rentier.runtime.game_source import entries_of
from rentier.runtime.paging import every_page
from rentier.v1.archive_service_pb2 import ListGamesRequest, ListGamesResponse, ReadGameRequest, ReadGameResponse


class Shelf:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def pages(self, request: Any) -> AsyncIterator[Any]:
        return every_page(self._ask, request)

    async def read_game(self, request: ReadGameRequest) -> ReadGameResponse:
        response: ReadGameResponse = await self._ask(request)
        return response

    async def game(self, game_id: str) -> list[bytes]:
        return [entry async for entry in entries_of(self, game_id)]

    async def listing(self, tournament_id: str = "") -> ListGamesResponse:
        """All of the pages, as one."""
        listing = ListGamesResponse()
        async for page in self.pages(ListGamesRequest(tournament_id=tournament_id)):
            listing.MergeFrom(page)
        return listing
