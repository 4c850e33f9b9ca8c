"""The gateway's calls that the web app makes, as JSON."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from google.protobuf.message import Message
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from rentier.errors import InputError, LimitError, NotFoundError, RentierError
from rentier.platform.clock import steady_clock
from rentier.records.codec import read_edition, read_options
from rentier.records.json_lines import plain
from rentier.reports.story.lapses import count_in_words
from rentier.rules.assembly import mechanics_in_words
from rentier.v1 import director_pb2, identity_pb2, lobby_pb2
from rentier.v1 import ladder_pb2 as ladder
from rentier.v1 import tournament_service_pb2 as t
from rentier.v1.archive_service_pb2 import ListLapsesRequest
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.play_pb2 import ActRequest
from rentier.web.authentication import Authenticator, address_of, body_of
from rentier.web.json_messages import decoded, message_of, plain_in_slices

_REQUESTS: tuple[type[Message], ...] = (
    *(identity_pb2.GetGrantRequest, identity_pb2.RegisterRequest, identity_pb2.RenewTokenRequest),
    *(lobby_pb2.CreateGameRequest, lobby_pb2.CreateTournamentRequest, lobby_pb2.EnterTournamentRequest),
    *(t.ListEventsRequest, t.GetTournamentRequest, t.GetAgendaRequest, t.ListStandingsRequest, t.ListTablesRequest),
    *(t.ListActsRequest, t.DirectRequest, director_pb2.ReissueLinkRequest, director_pb2.GetCodeRequest),
    *(identity_pb2.ReplaceCodeRequest, ListBotsRequest, ActRequest),
    *(lobby_pb2.CheckTournamentRequest, t.MatchSignupsRequest),
    *(ladder.CreateLadderRequest, ladder.ListLaddersRequest, ladder.GetLadderRequest, ladder.ListMatchesRequest),
    *(ladder.GetLadderStandingsRequest, ladder.GetRatingHistoryRequest, ladder.GetProgramOutputRequest),
    *(ladder.GetVersionRequest, ladder.ListVersionsRequest, ladder.DirectLadderRequest, ladder.AddToRosterRequest),
)
_BY_NAME = {kind.DESCRIPTOR.name.removesuffix("Request"): kind for kind in _REQUESTS}
_MOST_BYTES = 512 << 10  # the largest edition file can double as a JSON string
GUEST_GAMES_AN_HOUR = 120
_HOUR_MS = 3_600_000


class Calls:
    def __init__(self, authenticator: Authenticator) -> None:
        self._authenticator = authenticator
        self._hour, self._games = 0, Counter[str]()  # by address

    async def about(self, request: Request) -> Response:
        return JSONResponse({"guests": self._authenticator.guests.may})

    async def call(self, request: Request) -> Response:
        if (kind := _BY_NAME.get(request.path_params["name"])) is None:
            raise NotFoundError("The web app has no such call.")
        needs_no_token = kind is identity_pb2.RegisterRequest
        visitor = self._authenticator.holder_of("", request) if needs_no_token else self._authenticator.visitor(request)
        if kind is identity_pb2.RenewTokenRequest and "authorization" not in request.headers:
            raise InputError("There is no token to renew.")
        answer = await visitor.ask(message_of(kind, decoded(await body_of(request, _MOST_BYTES))))
        shown = await plain_in_slices(answer)
        if isinstance(answer, t.GetAgendaResponse | ladder.GetLadderResponse):
            edition, options = read_edition(answer.terms.edition), read_options(answer.terms.options)
            shown["terms"]["in_words"] = mechanics_in_words(edition, options)
        return JSONResponse(shown)

    async def guest_game(self, request: Request) -> Response:
        """The guest gets its code, and so no more than anybody whom a player invites."""
        maker = self._authenticator.holder_of(self._authenticator.guests.maker_of_games(address_of(request)), request)
        wanted = message_of(lobby_pb2.CreateGameRequest, decoded(await body_of(request, _MOST_BYTES)))
        # With another's request id, they would be given that game's code.
        if wanted.request_id or wanted.setup.HasField("seed"):
            raise InputError("A guest's game has no seed and no request id.")
        if wanted.seats <= len(wanted.setup.bots):
            raise InputError("A guest's game needs a seat for the guest.")
        with self._counting(address_of(request)):
            return JSONResponse(plain(await maker.ask(wanted)))

    async def lapses(self, request: Request) -> Response:
        """Whose moves were played by default in an event, and why."""
        token = request.query_params.get("page_token", "")
        wanted = ListLapsesRequest(tournament_id=request.path_params["id"], page_size=50, page_token=token)
        found = await self._authenticator.visitor(request).ask(wanted)
        lines = [{"text": count_in_words(each), "game": each.game_id, "seq": each.seq} for each in found.lapses]
        return JSONResponse({"lapses": lines, "next_page_token": found.next_page_token})

    @contextmanager
    def _counting(self, address: str) -> Iterator[None]:
        """A game counts while it is being made, so that many requests at once cannot pass the limit."""
        if (hour := steady_clock() // _HOUR_MS) != self._hour:
            self._hour, self._games = hour, Counter()
        games = self._games
        if games[address] >= GUEST_GAMES_AN_HOUR:
            raise LimitError(f"Guests at one address may start {GUEST_GAMES_AN_HOUR} games an hour.", "GAME_LIMIT")
        games[address] += 1
        try:
            yield
        except RentierError:
            games[address] -= 1
            if not games[address]:
                del games[address]
            raise
