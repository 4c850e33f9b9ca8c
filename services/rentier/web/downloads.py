"""Logs, replays and results as files, and the audit's verdict."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict
from itertools import islice
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from rentier.audit.shelf import Shelf
from rentier.audit.verdict import Demands, audit_entries
from rentier.errors import NotFoundError
from rentier.records.chain import naming_damage
from rentier.records.logfile import pack, pack_tournament
from rentier.results.spreadsheets import ENDINGS, render
from rentier.results.whole import results_of
from rentier.runtime.paging import every_page
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.director_pb2 import ExportLinksRequest
from rentier.v1.tournament_service_pb2 import GetTournamentRequest
from rentier.web.plain import decoded
from rentier.web.reception import Reception, body_of
from rentier.web.replay_file import replay_file
from rentier.web.visitor import Visitor

_T = TypeVar("_T")
# Saved under a name that the page gives, and never shown as a page of this site.
_AS_A_FILE = {"content-type": "application/octet-stream", "content-disposition": "attachment"}
_MOST_VERDICTS = 2000


async def entries_of(visitor: Visitor, game_id: str) -> list[bytes]:
    entries: list[bytes] = []
    while True:
        ask = visitor.ask_patiently if entries else visitor.ask
        stretch = await ask(ReadGameRequest(game_id=game_id, from_seq=len(entries)))
        entries += stretch.entries
        if not stretch.more:
            return entries


class Downloads:
    def __init__(self, reception: Reception) -> None:
        self._reception = reception
        self._verdicts: dict[tuple[str, bytes], asyncio.Future[object]] = {}  # by game and last entry
        self._turn = asyncio.Lock()

    async def game_log(self, request: Request) -> Response:
        return Response(pack(await self._entries(request)), headers=_AS_A_FILE)

    async def replay(self, request: Request) -> Response:
        entries = await self._entries(request)
        with naming_damage("The game's log"):
            return Response(await self._apart(lambda: replay_file(entries)), headers=_AS_A_FILE)

    async def verdict(self, request: Request) -> Response:
        game_id, entries = request.path_params["id"], await self._entries(request)
        if (key := (game_id, entries[-1])) not in self._verdicts:
            audit = self._apart(lambda: asdict(audit_entries(entries, game_id, Demands(partial=True))))
            if len(self._verdicts) >= _MOST_VERDICTS:
                del self._verdicts[next(iter(self._verdicts))]
            self._verdicts[key] = asyncio.ensure_future(audit)
        return JSONResponse(await asyncio.shield(self._verdicts[key]))

    async def tournament_log(self, request: Request) -> Response:
        visitor, loop = self._reception.visitor(request), asyncio.get_running_loop()
        event = await visitor.ask(GetTournamentRequest(tournament_id=request.path_params["id"]))
        shelf = Shelf(lambda call: asyncio.run_coroutine_threadsafe(visitor.ask_patiently(call), loop).result())
        pieces = pack_tournament(shelf.tournament(event.tournament_id))
        # Starlette draws each piece on a thread, so they are joined into fewer.
        joined = (b"".join([first, *islice(pieces, 2000)]) for first in pieces)
        return StreamingResponse(joined, headers=_AS_A_FILE)

    async def results(self, request: Request) -> Response:
        visitor, ending = self._reception.visitor(request), _ending(request)
        event = await visitor.ask(GetTournamentRequest(tournament_id=request.path_params["id"]))
        found = await results_of(visitor.ask_patiently, event.tournament_id)
        return Response(await self._apart(lambda: render(ending, found.grids, found.as_json)), headers=_AS_A_FILE)

    async def links(self, request: Request) -> Response:
        """The page says what its own address is, which behind a proxy only it can know."""
        visitor, ending = self._reception.visitor(request), _ending(request)
        site = str(decoded(await body_of(request, 1 << 10)).get("site", "")).encode("ascii", "replace").decode()
        pages = every_page(visitor.ask_patiently, ExportLinksRequest(tournament_id=request.path_params["id"]))
        rows = [[each.name, f"{site}/join#token={each.token}"] async for page in pages for each in page.links]
        whole = {"links": [{"name": name, "link": link} for name, link in rows]}
        content = await self._apart(lambda: render(ending, {"Links": [["name", "link"], *rows]}, whole))
        return Response(content, headers=_AS_A_FILE)

    async def _entries(self, request: Request) -> list[bytes]:
        return await entries_of(self._reception.visitor(request), request.path_params["id"])

    async def _apart(self, work: Callable[[], _T]) -> _T:
        """On a thread, and one at a time, so that games in this process keep their share of it."""
        async with self._turn:
            return await asyncio.to_thread(work)


def _ending(request: Request) -> str:
    if (ending := f".{request.path_params['ending']}") not in ENDINGS:
        raise NotFoundError(f"The file can end with {', '.join(ENDINGS)}.")
    return ending
