"""What a ladder's pages need beyond the gateway's own answers: uploads and files."""

from collections.abc import AsyncIterator, Iterator
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from rentier.domain.ladder.settings import CLOCK, HOUSE_BOTS, whole_settings
from rentier.domain.submissions import archive, contents
from rentier.errors import InputError, LimitError
from rentier.records.json_lines import plain
from rentier.reports.ladder.results import results_file
from rentier.reports.results.formulas import JoinKey
from rentier.reports.results.spreadsheets import render
from rentier.v1 import ladder_pb2 as api
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest, RevokeTokenRequest
from rentier.v1.ladder_log_pb2 import LadderSettings
from rentier.web.authentication import Authenticator, body_of
from rentier.web.downloads import MOST_ROWS_ON_A_THREAD, ending_of, site_of
from rentier.web.files import AS_A_FILE, file_of
from rentier.web.json_messages import decoded, message_of
from rentier.web.work_queue import WorkQueue

_LINK_COLUMNS = ("id", "name", "email", "link")


class Ladders:
    def __init__(self, authenticator: Authenticator) -> None:
        self._authenticator, self._files = authenticator, WorkQueue()

    async def defaults(self, request: Request) -> Response:
        submission = {
            "bytes": archive.MOST_BYTES,
            "unpacked_bytes": contents.MOST_UNPACKED_BYTES,
            "files": contents.MOST_FILES,
            "left_out": sorted(contents.LEFT_OUT),
        }
        settings = plain(whole_settings(LadderSettings(), has_roster=False))
        return JSONResponse(
            {"settings": settings, "clock": plain(CLOCK), "house_bots": HOUSE_BOTS, "submission": submission}
        )

    async def submit(self, request: Request) -> Response:
        """The body is passed on as it comes, so none of it is read unless the gateway admits the caller."""
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and int(declared) > archive.MOST_BYTES:
            raise LimitError(f"A submission has at most {archive.MOST_BYTES >> 20} MB.", "CODE_LIMIT")
        return JSONResponse(plain(await self._authenticator.visitor(request).send(_pieces_of(request))))

    async def code(self, request: Request) -> Response:
        visitor, names = self._authenticator.visitor(request), request.path_params
        wanted = message_of(api.ReadCodeRequest, {"ladder_id": names["id"], "version": names["version"]})
        first = await visitor.ask(wanted)

        async def parts() -> AsyncIterator[bytes]:
            yield first.content
            for part in range(1, first.parts):
                wanted.part = part
                yield (await visitor.ask_in_turn(wanted)).content

        return StreamingResponse(parts(), headers=AS_A_FILE)

    async def results(self, request: Request) -> Response:
        """A director's page draws its list of entrants from the JSON."""
        visitor, ending = self._authenticator.visitor(request), ending_of(request)
        roster = await visitor.ask(api.GetRosterRequest(ladder_id=request.path_params["id"]))
        is_small = ending == ".json" or len(roster.entrants) <= MOST_ROWS_ON_A_THREAD
        async with self._files.turn(visitor.address):
            return (await file_of(partial(_results_file, ending), [roster], is_small=is_small)).response(AS_A_FILE)

    async def links(self, request: Request) -> Response:
        visitor, ending, site = self._authenticator.visitor(request), ending_of(request), await site_of(request)
        roster = await visitor.ask(api.GetRosterRequest(ladder_id=request.path_params["id"], with_tokens=True))
        is_small = len(roster.entrants) <= MOST_ROWS_ON_A_THREAD
        async with self._files.turn(visitor.address):
            return (await file_of(partial(_links_file, ending, site), [roster], is_small=is_small)).response(AS_A_FILE)

    async def new_link(self, request: Request) -> Response:
        """Ends an entrant's tokens for the ladder, and gives another."""
        visitor, ladder_id = self._authenticator.visitor(request), request.path_params["id"]
        player_id = decoded(await body_of(request, 1 << 10)).get("player_id")
        # Only a director gets the roster. An entrant could otherwise end their own tokens, and be refused another.
        roster = await visitor.ask(api.GetRosterRequest(ladder_id=ladder_id))
        if not (entrant := next((each for each in roster.entrants if each.player_id == player_id), None)):
            raise InputError("The ladder has no such entrant.")
        whose = {"event_id": ladder_id, "player_id": entrant.player_id}
        await visitor.ask_with_retries(RevokeTokenRequest(**whose, force=True))
        issued = await visitor.ask_with_retries(IssueTokenRequest(**whose, role=ROLE_PLAYER))
        return JSONResponse({"token": issued.token})


async def _pieces_of(request: Request) -> AsyncIterator[api.SubmitBotRequest]:
    yield api.SubmitBotRequest(ladder_id=request.path_params["id"], file_name=request.query_params.get("name", ""))
    try:
        async for chunk in request.stream():
            for start in range(0, len(chunk), archive.PIECE_BYTES):
                yield api.SubmitBotRequest(content=chunk[start : start + archive.PIECE_BYTES])
    except ClientDisconnect:
        raise InputError("The upload was broken off.") from None


def _results_file(ending: str, rosters: Iterator[api.GetRosterResponse]) -> bytes:
    return results_file(ending, next(rosters))


def _links_file(ending: str, site: str, rosters: Iterator[api.GetRosterResponse]) -> bytes:
    lines = [
        {"id": JoinKey(row.roster_id), "name": row.name, "email": row.email, "link": f"{site}/join#token={token}"}
        for row, token in ((each.row, each.token) for each in next(rosters).entrants if not each.disqualified)
    ]
    return render(ending, {"Links": [_LINK_COLUMNS, *([*line.values()] for line in lines)]}, {"links": lines})
