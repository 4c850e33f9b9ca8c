"""Logs, replays and results as files, and the audit's verdict."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import islice

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from rentier.audit.log_reader import LogReader
from rentier.errors import InputError, NotFoundError
from rentier.platform.paging import every_page
from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import naming_damage
from rentier.records.logfile import pack, pack_tournament
from rentier.reports.results.spreadsheets import ENDINGS, render
from rentier.reports.results.whole import results_of
from rentier.v1.archive_service_pb2 import ReadGameRequest, ReadGameResponse
from rentier.v1.bank_service_pb2 import GetStatementRequest
from rentier.v1.director_pb2 import ExportLinksRequest
from rentier.v1.tournament_service_pb2 import GetTournamentRequest, ListTablesRequest, TableLine
from rentier.web.authentication import Authenticator, body_of
from rentier.web.json_messages import decoded, encoded
from rentier.web.replay_file import books_of, replay_file
from rentier.web.visitor import Visitor
from rentier.web.work_queue import WorkQueue

_Make = Callable[[Visitor, str], Awaitable[tuple[bytes, bool]]]
"""Gives a file of a game, and whether that is worth keeping."""

# Saved under a name that the page gives, and never shown as a page of this site.
_AS_A_FILE = {"content-type": "application/octet-stream", "content-disposition": "attachment"}
_MOST_KEPT = 100
_PAST_ANY_END = 1 << 62


async def table_line_of(visitor: Visitor, game_id: str) -> TableLine | None:
    found = await visitor.ask_with_retries(ListTablesRequest(tournament_id=game_id, game_ids=[game_id]))
    return next(iter(found.tables), None)


class Downloads:
    def __init__(self, authenticator: Authenticator) -> None:
        self._authenticator = authenticator
        self._of_games, self._of_events = WorkQueue(), WorkQueue()  # so that no crowd holds up a director
        self._made: dict[tuple[_Make, str], asyncio.Task[tuple[bytes, bool]]] = {}

    async def game_log(self, request: Request) -> Response:
        visitor = self._authenticator.visitor(request)

        def read(batch: ReadGameRequest) -> Awaitable[ReadGameResponse]:
            return visitor.ask_with_retries(batch) if batch.from_seq else visitor.ask(batch)

        return Response(pack(await entries_of(read, request.path_params["id"])), headers=_AS_A_FILE)

    async def replay(self, request: Request) -> Response:
        return Response(await self._shared(_replay, request), headers=_AS_A_FILE)

    async def books(self, request: Request) -> Response:
        """The audit's verdict and the bank's statement, which every spectator asks for as a game ends."""
        return Response(await self._shared(_books, request), media_type="application/json")

    async def _shared(self, make: _Make, request: Request) -> bytes:
        visitor, game_id = self._authenticator.visitor(request), request.path_params["id"]
        try:  # whether they may see it, which is checked before the cursor
            await visitor.ask(ReadGameRequest(game_id=game_id, from_seq=_PAST_ANY_END))
        except InputError as error:
            if error.reason != "BAD_CURSOR":
                raise
        key = make, game_id

        async def in_turn() -> tuple[bytes, bool]:
            async with self._of_games.turn(visitor.address):
                with naming_damage("The game's log"):
                    return await make(visitor, game_id)

        def keep_or_drop(task: asyncio.Task[tuple[bytes, bool]]) -> None:
            if task.cancelled() or task.exception() or not task.result()[1]:
                self._made.pop(key, None)
            if len(self._made) > _MOST_KEPT:
                del self._made[next(iter(self._made))]

        if key not in self._made:
            self._made[key] = asyncio.create_task(in_turn())
            self._made[key].add_done_callback(keep_or_drop)
        return (await asyncio.shield(self._made[key]))[0]

    async def tournament_log(self, request: Request) -> Response:
        visitor, loop = self._authenticator.visitor(request), asyncio.get_running_loop()
        event = await visitor.ask(GetTournamentRequest(tournament_id=request.path_params["id"]))
        log_reader = LogReader(
            lambda call: asyncio.run_coroutine_threadsafe(visitor.ask_with_retries(call), loop).result()
        )
        pieces = pack_tournament(log_reader.tournament(event.tournament_id))
        # Starlette draws each piece on a thread, so they are joined into fewer.
        joined = (b"".join([first, *islice(pieces, 2000)]) for first in pieces)
        return StreamingResponse(joined, headers=_AS_A_FILE)

    async def results(self, request: Request) -> Response:
        visitor, ending = self._authenticator.visitor(request), _ending(request)
        event = await visitor.ask(GetTournamentRequest(tournament_id=request.path_params["id"]))
        async with self._of_events.turn(visitor.address):
            found = await results_of(visitor.ask_with_retries, event.tournament_id)
            return Response(await asyncio.to_thread(render, ending, found.grids, found.as_json), headers=_AS_A_FILE)

    async def links(self, request: Request) -> Response:
        """The page says what its own address is, which behind a proxy only it can know."""
        visitor, ending = self._authenticator.visitor(request), _ending(request)
        site = str(decoded(await body_of(request, 1 << 10)).get("site", "")).encode("ascii", "replace").decode()
        pages = every_page(visitor.ask_with_retries, ExportLinksRequest(tournament_id=request.path_params["id"]))
        rows = [[each.name, f"{site}/join#token={each.token}"] async for page in pages for each in page.links]
        whole = {"links": [{"name": name, "link": link} for name, link in rows]}
        content = await asyncio.to_thread(render, ending, {"Links": [["name", "link"], *rows]}, whole)
        return Response(content, headers=_AS_A_FILE)


async def _replay(visitor: Visitor, game_id: str) -> tuple[bytes, bool]:
    entries, line = await entries_of(visitor.ask_with_retries, game_id), await table_line_of(visitor, game_id)
    return await asyncio.to_thread(replay_file, entries, line.result if line else None), False


async def _books(visitor: Visitor, game_id: str) -> tuple[bytes, bool]:
    bank = await visitor.ask_with_retries(GetStatementRequest(game_id=game_id, page_size=1))
    books = await asyncio.to_thread(books_of, await entries_of(visitor.ask_with_retries, game_id))
    books["statement"] |= {"certified": bank.certified, "refusal": bank.refusal}
    return encoded(books).encode(), books["verdict"]["finished"]


def _ending(request: Request) -> str:
    if (ending := f".{request.path_params['ending']}") not in ENDINGS:
        raise NotFoundError(f"The file can end with {', '.join(ENDINGS)}.")
    return ending
