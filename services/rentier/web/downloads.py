"""Logs, replays and results as files, and the audit's verdict."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import chain, islice
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from rentier.audit.log_reader import LogReader
from rentier.errors import InputError, NotFoundError
from rentier.platform.clock import steady_clock
from rentier.platform.paging import every_page
from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import naming_damage
from rentier.records.logfile import pack
from rentier.reports.results.spreadsheets import ENDINGS, render
from rentier.reports.results.whole import pages_of_results, results_from
from rentier.v1.archive_service_pb2 import ListLapsesRequest, ReadGameRequest, ReadGameResponse
from rentier.v1.bank_service_pb2 import GetStatementRequest
from rentier.v1.director_pb2 import ExportLinksRequest
from rentier.v1.result_pb2 import GameResult
from rentier.v1.tournament_service_pb2 import GetAgendaRequest, GetTournamentRequest, ListTablesRequest, TableLine
from rentier.web import long_work
from rentier.web.authentication import Authenticator, body_of
from rentier.web.files import AS_A_FILE, AS_JSON, File, FileCache, file_of
from rentier.web.json_messages import decoded, encoded
from rentier.web.replay_file import books_of, replay_file
from rentier.web.visitor import Visitor
from rentier.web.work_queue import WorkQueue

_Write = Callable[[list[bytes], GameResult | None], bytes]
"""Makes a file of a game from its entries, and the result that counts if the file shows that."""

MOST_ROWS_ON_A_THREAD = 300
# The standings of a large field lag a little behind its log, so a file of a running event is not kept for long.
_LARGE_FIELD, _RUNNING_EVENT_KEPT_MS = 1000, 60_000
_PAST_ANY_END = 1 << 62


async def table_line_of(visitor: Visitor, game_id: str) -> TableLine | None:
    found = await visitor.ask_with_retries(ListTablesRequest(tournament_id=game_id, game_ids=[game_id]))
    return next(iter(found.tables), None)


class Downloads:
    def __init__(self, authenticator: Authenticator) -> None:
        self._authenticator, self._files = authenticator, FileCache()
        # Apart, so that no crowd holds up a director, and no large event a small one.
        self._of_games, self._of_links = WorkQueue(), WorkQueue()
        self._of_small_events, self._of_large_events = WorkQueue(), WorkQueue()

    async def game_log(self, request: Request) -> Response:
        visitor = self._authenticator.visitor(request)

        def read(batch: ReadGameRequest) -> Awaitable[ReadGameResponse]:
            return visitor.ask_in_turn(batch) if batch.from_seq else visitor.ask(batch)

        return Response(pack(await entries_of(read, request.path_params["id"])), headers=AS_A_FILE)

    async def replay(self, request: Request) -> Response:
        visitor, game_id = await self._admitted(request)
        line = await table_line_of(visitor, game_id)
        return (await self._of_a_game(replay_file, visitor, game_id, line.result if line else None)).response(AS_A_FILE)

    async def books(self, request: Request) -> Response:
        """The audit's verdict and the bank's statement, which every spectator asks for as a game ends."""
        visitor, game_id = await self._admitted(request)
        bank = await visitor.ask_with_retries(GetStatementRequest(game_id=game_id, page_size=1))
        ending = f'"certified":{encoded(bank.certified)},"refusal":{encoded(bank.refusal)}}}}}'
        return (await self._of_a_game(_start_of_books, visitor, game_id, None)).response(AS_JSON, ending.encode())

    async def _admitted(self, request: Request) -> tuple[Visitor, str]:
        visitor, game_id = self._authenticator.visitor(request), request.path_params["id"]
        try:  # whether they may see it, which is checked before the cursor
            await visitor.ask(ReadGameRequest(game_id=game_id, from_seq=_PAST_ANY_END))
        except InputError as error:
            if error.reason != "BAD_CURSOR":
                raise
        return visitor, game_id

    async def _of_a_game(self, write: _Write, visitor: Visitor, game_id: str, result: GameResult | None) -> File:
        ruled = result.SerializeToString() if result else b""

        async def is_current(version: tuple[int, bytes]) -> bool:
            later = ReadGameRequest(game_id=game_id, from_seq=version[0])
            return version[1] == ruled and not (await visitor.ask_with_retries(later)).entries

        async def make() -> tuple[File, tuple[int, bytes]]:
            async with self._of_games.turn(visitor.address):
                entries = await entries_of(visitor.ask_in_turn, game_id)
                pieces, is_small = long_work.in_pieces(entries), len(entries) <= long_work.MOST_RECORDS_ON_A_THREAD
                file = await file_of(partial(_game_file, write, result), pieces, is_small=is_small)
            return file, (len(entries), ruled)

        return await self._files.get((write, game_id), is_current, make)

    async def event_log(self, request: Request) -> Response:
        visitor, loop = self._authenticator.visitor(request), asyncio.get_running_loop()
        event = await visitor.ask(GetTournamentRequest(tournament_id=request.path_params["id"]))
        log_reader = LogReader(lambda call: asyncio.run_coroutine_threadsafe(visitor.ask_in_turn(call), loop).result())
        pieces = log_reader.exported(event.tournament_id)
        # Starlette draws each piece on a thread, so they are joined into fewer.
        joined = (b"".join([first, *islice(pieces, 2000)]) for first in pieces)
        return StreamingResponse(joined, headers=AS_A_FILE)

    async def results(self, request: Request) -> Response:
        visitor, ending = self._authenticator.visitor(request), ending_of(request)
        event = await visitor.ask(GetTournamentRequest(tournament_id=request.path_params["id"]))
        id_, is_large = event.tournament_id, event.entrants > _LARGE_FIELD

        async def version_now() -> tuple[int, bytes, int]:
            """Lapses come from the games, and all else in the file from the tournament's own log."""
            lapses = sha256()
            async for page in every_page(visitor.ask_in_turn, ListLapsesRequest(tournament_id=id_)):
                lapses.update(page.SerializeToString())
            records = (await visitor.ask_in_turn(GetAgendaRequest(tournament_id=id_))).records
            lags = is_large and not event.finished
            return records, lapses.digest(), steady_clock() // _RUNNING_EVENT_KEPT_MS if lags else 0

        async def is_current(version: object) -> bool:
            return version == await version_now()

        async def make() -> tuple[File, object]:
            async with (self._of_large_events if is_large else self._of_small_events).turn(visitor.address):
                version = await version_now()
                pages = [page async for page in pages_of_results(visitor.ask_in_turn, id_)]
                is_small = version[0] <= MOST_ROWS_ON_A_THREAD
                return await file_of(partial(_results_file, ending), pages, is_small=is_small), version

        return (await self._files.get((ending, id_), is_current, make)).response(AS_A_FILE)

    async def links(self, request: Request) -> Response:
        visitor, ending, site = self._authenticator.visitor(request), ending_of(request), await site_of(request)
        wanted = ExportLinksRequest(tournament_id=request.path_params["id"])
        pages = [page async for page in every_page(visitor.ask_in_turn, wanted)]
        is_small = sum(len(page.links) for page in pages) <= MOST_ROWS_ON_A_THREAD
        async with self._of_links.turn(visitor.address):
            return (await file_of(partial(_links_file, ending, site), pages, is_small=is_small)).response(AS_A_FILE)


def _game_file(write: _Write, result: GameResult | None, pieces: Iterator[Sequence[bytes]]) -> bytes:
    with naming_damage("The game's log"):
        return write(list(chain.from_iterable(pieces)), result)


def _start_of_books(entries: list[bytes], result: GameResult | None) -> bytes:
    """The JSON up to the statement's `certified` and `refusal`, which can change while the game's log does not."""
    books = books_of(entries)
    statement = {key: value for key, value in books["statement"].items() if key not in ("certified", "refusal")}
    return f'{{"verdict":{encoded(books["verdict"])},"statement":{encoded(statement)[:-1]},'.encode()


def _results_file(ending: str, pages: Iterator[Any]) -> bytes:
    found = results_from(pages)
    return render(ending, found.grids, found.as_json)


def _links_file(ending: str, site: str, pages: Iterator[Any]) -> bytes:
    rows = [[each.name, f"{site}/join#token={each.token}"] for page in pages for each in page.links]
    whole = {"links": [{"name": name, "link": link} for name, link in rows]}
    return render(ending, {"Links": [["name", "link"], *rows]}, whole)


async def site_of(request: Request) -> str:
    """The page says what its own address is, which behind a proxy only it can know."""
    return str(decoded(await body_of(request, 1 << 10)).get("site", "")).encode("ascii", "replace").decode()


def ending_of(request: Request) -> str:
    if (ending := f".{request.path_params['ending']}") not in ENDINGS:
        raise NotFoundError(f"The file can end with {', '.join(ENDINGS)}.")
    return ending
