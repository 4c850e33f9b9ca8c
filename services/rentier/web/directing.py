"""What a director's page needs beyond the gateway's own answers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from google.protobuf.json_format import MessageToDict
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rentier.domain.ladder.settings import MOST_ENTRANTS
from rentier.errors import ForbiddenError, InputError, NotFoundError
from rentier.platform.clock import Clock
from rentier.platform.paging import every_page
from rentier.records.json_lines import plain
from rentier.reports.ladder.roster import read_uploaded_roster
from rentier.reports.sheets import limits
from rentier.reports.sheets.batches import in_batches
from rentier.reports.sheets.reading import RefusedSheetError, read_upload
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.v1.archive_service_pb2 import GameSummary, ListGamesRequest
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_OPERATOR, GetGrantRequest
from rentier.v1.tournament_service_pb2 import GetTournamentRequest
from rentier.v1.watch_pb2 import GetGameRequest
from rentier.web.authentication import Authenticator, body_of
from rentier.web.fair_play import FairPlayReports
from rentier.web.files import AS_JSON, file_of
from rentier.web.json_messages import encoded
from rentier.web.visitor import Visitor
from rentier.web.work_queue import WorkQueue

_MOST_SLOW_TABLES = 25
_MOST_HEADINGS = 1000
_MOST_SHEET_BYTES_ON_A_THREAD = 16 << 10

_Read = Callable[[str, list[str], Iterator[bytes]], bytes]
"""Takes a sheet's name, the columns that were chosen, and its content."""


class Directing:
    def __init__(self, authenticator: Authenticator, clock: Clock) -> None:
        self._authenticator, self._clock = authenticator, clock
        self._fair_play, self._sheets = FairPlayReports(), WorkQueue()

    async def sheet(self, request: Request) -> Response:
        """The sheet is read in memory, and its e-mail addresses go no further."""
        director = await self._director(request)
        bots = [bot.name for bot in (await director.ask(ListBotsRequest())).bots]
        return await self._read(request, director, partial(_sheet, bots))

    async def roster(self, request: Request) -> Response:
        return await self._read(request, await self._director(request), _roster)

    async def _read(self, request: Request, director: Visitor, as_json: _Read) -> Response:
        data = await body_of(request, limits.FILE_MB * limits.MEGABYTE, "A sheet")
        name, columns = request.query_params.get("name", "The sheet")[:100], request.query_params.getlist("column")
        try:
            async with self._sheets.turn(director.address):
                read, is_small = partial(as_json, name, columns), len(data) <= _MOST_SHEET_BYTES_ON_A_THREAD
                return (await file_of(read, [data], is_small=is_small)).response(AS_JSON)
        except RefusedSheetError as error:  # with the headings, since choosing among them may settle it
            refusal = {"error": str(error), "reason": error.reason, "status": 400}
            return JSONResponse(refusal | {"headings": error.headings[:_MOST_HEADINGS]}, 400)

    async def pace(self, request: Request) -> Response:
        """The games in play that have got least far."""
        director = await self._director(request)
        games = sorted(await _games_in_play(director, request), key=lambda game: game.records)
        tables = []
        for game in games[:_MOST_SLOW_TABLES]:
            with suppress(NotFoundError):
                tables.append(_pace_of(game, await director.ask_with_retries(GetGameRequest(game_id=game.game_id))))
        tables.sort(key=lambda table: (table["round"], table["table"]))
        return JSONResponse({"in_play": len(games), "time": self._clock(), "tables": tables})

    async def fair_play(self, request: Request) -> Response:
        """The page asks until it gets the report, and is told meanwhile how many games have been read."""
        director = await self._director(request)
        event = await director.ask_with_retries(GetTournamentRequest(tournament_id=request.path_params["id"]))
        return JSONResponse(await self._fair_play.of(director, event.tournament_id))

    async def _director(self, request: Request) -> Visitor:
        visitor = self._authenticator.visitor(request)
        if (await visitor.ask(GetGrantRequest())).grant.role not in (ROLE_DIRECTOR, ROLE_OPERATOR):
            raise ForbiddenError("That is for a director.")
        return visitor


def _sheet(bots: list[str], name: str, columns: list[str], data: Iterator[bytes]) -> bytes:
    sheet = read_upload(name, next(data), bots, columns)
    entrants = [
        _preview_of(entrant) | {"batch": number, "signup": MessageToDict(signup)}
        for number, batch in enumerate(in_batches(sheet.entrants))
        for entrant, signup in zip(batch.entrants, batch.signups, strict=True)
    ]
    return encoded({"entrants": entrants, "notes": sheet.notes, "headings": sheet.headings[:_MOST_HEADINGS]}).encode()


def _roster(name: str, columns: list[str], data: Iterator[bytes]) -> bytes:
    roster = read_uploaded_roster(name, next(data), columns)
    if len(roster.rows) > MOST_ENTRANTS:
        raise InputError(f"A ladder has at most {MOST_ENTRANTS:,} entrants, and this roster has {len(roster.rows):,}.")
    rows = [plain(row) for row in roster.rows]
    return encoded({"rows": rows, "notes": roster.notes, "headings": roster.headings[:_MOST_HEADINGS]}).encode()


def _preview_of(each: SheetEntrant) -> dict[str, object]:
    return {"row": each.row, "name": each.public_name, "bot": each.bot or "", "club": each.club, "rating": each.rating}


async def _games_in_play(director: Visitor, request: Request) -> list[GameSummary]:
    wanted = ListGamesRequest(tournament_id=request.path_params["id"], in_play_only=True)
    return [game async for page in every_page(director.ask_in_turn, wanted) for game in page.games]


def _pace_of(game: GameSummary, seen: Any) -> dict[str, Any]:
    position, seats = seen.position, seen.opening.seats
    bidders = [each.seat for each in position.auction.terms.bidders if seats[each.seat].control == CONTROL_OUTSIDE]
    return {
        "game": game.game_id,
        "table": game.table.table,
        "started": game.started_ms,
        "round": position.round,
        "rounds": seen.opening.options.max_rounds,
        "awaited": [position.waiting.seat] if position.waiting.HasField("seat") else bidders,
        "deadline": position.waiting.deadline_ms,
        "players": [{"name": each.name, "worth": each.worth, "away": each.away} for each in position.players],
    }
