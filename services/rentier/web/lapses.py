"""Whose moves were played by default in an event, and why."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rentier.reports.story.lapses import count_in_words
from rentier.v1.archive_service_pb2 import ListLapsesRequest
from rentier.web.authentication import Authenticator


class Lapses:
    def __init__(self, authenticator: Authenticator) -> None:
        self._authenticator = authenticator

    async def page(self, request: Request) -> Response:
        token = request.query_params.get("page_token", "")
        wanted = ListLapsesRequest(tournament_id=request.path_params["id"], page_size=50, page_token=token)
        found = await self._authenticator.visitor(request).ask(wanted)
        lines = [{"text": count_in_words(each), "game": each.game_id, "seq": each.seq} for each in found.lapses]
        return JSONResponse({"lapses": lines, "next_page_token": found.next_page_token})
