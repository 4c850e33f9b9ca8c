"""What a director's page needs beyond the gateway's own answers."""

import asyncio
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from google.protobuf.json_format import MessageToDict
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rentier.errors import ForbiddenError, NotFoundError
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.paging import every_page
from rentier.platform.runtime.game_source import entries_of
from rentier.records.chain import naming_damage
from rentier.reports.fairplay.dice import DiceReport, dice_report
from rentier.reports.fairplay.report import FairPlayReport, report_on
from rentier.reports.fairplay.scan import summarise
from rentier.reports.fairplay.summary import Summary
from rentier.reports.fairplay.throws import Throws, throws_of
from rentier.reports.sheets import limits
from rentier.reports.sheets.batches import in_batches
from rentier.reports.sheets.reading import RefusedSheetError, read_upload
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.v1.archive_service_pb2 import GameSummary, ListGamesRequest
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_OPERATOR, GetGrantRequest
from rentier.v1.watch_pb2 import GetGameRequest
from rentier.web.authentication import Authenticator, body_of
from rentier.web.visitor import Visitor

_MOST_SLOW_TABLES = 25
_MOST_EVENTS_KEPT = 4
_MOST_LISTED = 50
_MOST_HEADINGS = 1000
_READING_MS = 1000

_Read = tuple[Summary, list[Throws]]


class Directing:
    def __init__(self, authenticator: Authenticator, clock: Clock) -> None:
        self._authenticator, self._clock = authenticator, clock
        self._read: dict[str, dict[str, _Read]] = {}  # by event and game

    async def sheet(self, request: Request) -> Response:
        """The sheet is read in memory, and its e-mail addresses go no further."""
        director = await self._director(request)
        bots = [bot.name for bot in (await director.ask(ListBotsRequest())).bots]
        data = await body_of(request, limits.FILE_MB * limits.MEGABYTE, "A sheet")
        name, columns = request.query_params.get("name", "The sheet")[:100], request.query_params.getlist("column")
        try:
            return JSONResponse(await asyncio.to_thread(_sheet, name, data, bots, columns))
        except RefusedSheetError as error:  # with the headings, since choosing among them may settle it
            refusal = {"error": str(error), "reason": error.reason, "status": 400}
            return JSONResponse(refusal | {"headings": error.headings[:_MOST_HEADINGS]}, 400)

    async def pace(self, request: Request) -> Response:
        """The games in play that have got least far."""
        director = await self._director(request)
        games = sorted(await _games_of(director, request, in_play_only=True), key=lambda game: game.records)
        tables = []
        for game in games[:_MOST_SLOW_TABLES]:
            with suppress(NotFoundError):
                tables.append(_pace_of(game, await director.ask_with_retries(GetGameRequest(game_id=game.game_id))))
        tables.sort(key=lambda table: (table["round"], table["table"]))
        return JSONResponse({"in_play": len(games), "time": self._clock(), "tables": tables})

    async def fair_play(self, request: Request) -> Response:
        """Each call reads more of the finished games, and the one that finds none left gives the report."""
        director, event_id = await self._director(request), request.path_params["id"]
        games = [game.game_id for game in await _games_of(director, request) if game.finished]
        read = self._read[event_id] = self._read.pop(event_id, {})
        while len(self._read) > _MOST_EVENTS_KEPT:
            del self._read[next(iter(self._read))]
        until_ms = steady_clock() + _READING_MS
        for game_id in (each for each in games if each not in read):
            if steady_clock() > until_ms:
                return JSONResponse({"read": len(read), "of": len(games)})
            with naming_damage(f"The log of game {game_id}"):
                read[game_id] = await asyncio.to_thread(_read, await entries_of(director.ask_with_retries, game_id))
        return JSONResponse(_shortened(*await asyncio.to_thread(_reports, list(read.values()))))

    async def _director(self, request: Request) -> Visitor:
        visitor = self._authenticator.visitor(request)
        if (await visitor.ask(GetGrantRequest())).grant.role not in (ROLE_DIRECTOR, ROLE_OPERATOR):
            raise ForbiddenError("That is for a director.")
        return visitor


def _sheet(name: str, data: bytes, bots: list[str], columns: list[str]) -> dict[str, object]:
    sheet = read_upload(name, data, bots, columns)
    entrants = [
        _preview_of(entrant) | {"batch": number, "signup": MessageToDict(signup)}
        for number, batch in enumerate(in_batches(sheet.entrants))
        for entrant, signup in zip(batch.entrants, batch.signups, strict=True)
    ]
    return {"entrants": entrants, "notes": sheet.notes, "headings": sheet.headings[:_MOST_HEADINGS]}


def _preview_of(each: SheetEntrant) -> dict[str, object]:
    return {"row": each.row, "name": each.public_name, "bot": each.bot or "", "club": each.club, "rating": each.rating}


async def _games_of(director: Visitor, request: Request, in_play_only: bool = False) -> list[GameSummary]:
    wanted = ListGamesRequest(tournament_id=request.path_params["id"], in_play_only=in_play_only)
    return [game async for page in every_page(director.ask_with_retries, wanted) for game in page.games]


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


def _read(entries: list[bytes]) -> _Read:
    return summarise(entries), list(throws_of(entries))


def _reports(games: list[_Read]) -> tuple[FairPlayReport, DiceReport]:
    return report_on(summary for summary, _ in games), dice_report(each for _, throws in games for each in throws)


def _shortened(report: FairPlayReport, dice: DiceReport) -> dict[str, object]:
    return {
        "games": report.games,
        "pairs_met": report.pairs_met,
        "flagged": len(report.pairs),
        "pairs": list(map(asdict, report.pairs[:_MOST_LISTED])),
        "lopsided": list(map(asdict, report.lopsided[:_MOST_LISTED])),
        "dice": list(map(asdict, dice.events)),
        "odd_dice": [asdict(line) for line in dice.players if line.flagged][:_MOST_LISTED],
    }
