"""Implements the public LadderService: who may make, read and submit to a ladder."""

import asyncio
from collections.abc import AsyncIterator, Callable

from rentier.domain.ladder.settings import CLOCK, HOUSE_BOTS
from rentier.domain.submissions.archive import MOST_BYTES
from rentier.errors import ForbiddenError, InputError, LimitError, NotFoundError
from rentier.gateway.limits import require_short
from rentier.gateway.roles import EVERY_ROLE, PLAYERS, STAFF, allow
from rentier.gateway.setup import actor_of, bot_seats, maker_of, require_a_token_for_all_events, terms_of
from rentier.gateway.visibility import EventVisibility
from rentier.platform.peers import Accounts, Games, Ladders
from rentier.platform.tokens import Identity
from rentier.records.ids import LADDER, is_a_ladder
from rentier.v1 import ladder_pb2 as api
from rentier.v1.account_service_pb2 import IssueLinksRequest, Player
from rentier.v1.game_pb2 import Clock
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.ladder_log_pb2 import LadderOpening
from rentier.v1.ladder_service_pb2 import OpenLadderRequest, StoreSubmissionRequest

_MOST_HOUSE_BOTS = 20
_LINKS_IN_A_CALL = 500
# A submission is held in memory until it is whole, and whoever has a ladder's code can enter many times.
_MOST_ARRIVING_BYTES = 16 * MOST_BYTES
_UPLOAD_S = 600


class LadderCalls:
    def __init__(
        self,
        events: EventVisibility,
        ladders: Ladders,
        accounts: Accounts,
        games: Games,
        new_id: Callable[[], str],
        code_of: Callable[[str], str],
    ) -> None:
        self._events, self._ladders, self._accounts, self._games = events, ladders, accounts, games
        self._new_id, self._code_of, self._arriving_bytes = new_id, code_of, 0

    @allow(*STAFF)
    async def create_ladder(self, who: Identity, request: api.CreateLadderRequest) -> api.CreateLadderResponse:
        require_a_token_for_all_events(who)
        require_short("A request id", request.request_id)
        setup = request.setup
        if setup.HasField("seed") or setup.pseudonyms:
            raise InputError("A ladder takes no seed and no pseudonyms.")
        if len(setup.bots) > _MOST_HOUSE_BOTS:
            raise LimitError(f"A ladder has at most {_MOST_HOUSE_BOTS} house bots.", "BOT_LIMIT")
        if not setup.clock.preset:
            clock = Clock()
            clock.MergeFrom(CLOCK)
            clock.MergeFrom(setup.clock)
            setup.clock.CopyFrom(clock)
        house = bot_seats(setup.bots or HOUSE_BOTS, (await self._games.list_bots(ListBotsRequest())).bots, ())
        opening = LadderOpening(terms=terms_of(setup, LADDER, 0), settings=request.settings, house_bots=house)
        opening.by, key = actor_of(who), f"{maker_of(who)} {request.request_id or self._new_id()}"
        made = await self._ladders.open_ladder(OpenLadderRequest(key=key, opening=opening, roster=request.roster))
        return api.CreateLadderResponse(ladder_id=made.ladder_id, code=self._code_of(made.ladder_id))

    @allow(*EVERY_ROLE)
    async def list_ladders(self, who: Identity, request: api.ListLaddersRequest) -> api.ListLaddersResponse:
        request.ladder_id, hidden = await self._events.narrow(who, request.ladder_id, "")
        request.public_only = request.public_only or hidden
        return await self._ladders.list_ladders(request)

    @allow(*EVERY_ROLE)
    async def get_ladder(self, who: Identity, request: api.GetLadderRequest) -> api.GetLadderResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        response = await self._ladders.get_ladder(request)
        response.code = self._code_of(request.ladder_id) if who.is_staff else ""
        return response

    @allow(*EVERY_ROLE)
    async def get_ladder_standings(
        self, who: Identity, request: api.GetLadderStandingsRequest
    ) -> api.GetLadderStandingsResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        return await self._ladders.get_ladder_standings(request)

    @allow(*EVERY_ROLE)
    async def get_rating_history(
        self, who: Identity, request: api.GetRatingHistoryRequest
    ) -> api.GetRatingHistoryResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        return await self._ladders.get_rating_history(request)

    @allow(*EVERY_ROLE)
    async def list_matches(self, who: Identity, request: api.ListMatchesRequest) -> api.ListMatchesResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        return await self._ladders.list_matches(request)

    @allow(*EVERY_ROLE)
    async def read_ladder(self, who: Identity, request: api.ReadLadderRequest) -> api.ReadLadderResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        return await self._ladders.read_ladder(request)

    @allow(*PLAYERS)
    async def submit_bot(self, who: Identity, pieces: AsyncIterator[api.SubmitBotRequest]) -> api.SubmitBotResponse:
        content = bytearray()
        try:
            async with asyncio.timeout(_UPLOAD_S):
                if (first := await anext(pieces, None)) is None:
                    raise InputError("The call came without its request.", "NO_REQUEST")
                own = api.ListVersionsRequest(ladder_id=first.ladder_id)
                await self.list_versions(who, own)  # only an entrant gets any further
                self._take(first.content, content)
                async for piece in pieces:
                    self._take(piece.content, content)
            whole = StoreSubmissionRequest(ladder_id=own.ladder_id, player_id=who.player_id, file_name=first.file_name)
            whole.content = bytes(content)
            return api.SubmitBotResponse(version=(await self._ladders.store_submission(whole)).version)
        except TimeoutError:
            raise LimitError(f"A submission has to arrive within {_UPLOAD_S // 60} minutes.", "CODE_LIMIT") from None
        finally:
            self._arriving_bytes -= len(content)

    @allow(*PLAYERS, *STAFF)
    async def list_versions(self, who: Identity, request: api.ListVersionsRequest) -> api.ListVersionsResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        request.player_id = request.player_id or who.player_id
        if not (who.is_staff or request.player_id == who.player_id):
            raise _not_the_author()
        return await self._ladders.list_versions(request)

    @allow(*PLAYERS, *STAFF)
    async def get_version(self, who: Identity, request: api.GetVersionRequest) -> api.GetVersionResponse:
        request.ladder_id = await self._of_own_version(who, request.ladder_id, request.version)
        return await self._ladders.get_version(request)

    @allow(*PLAYERS, *STAFF)
    async def read_code(self, who: Identity, request: api.ReadCodeRequest) -> api.ReadCodeResponse:
        request.ladder_id = await self._of_own_version(who, request.ladder_id, request.version)
        return await self._ladders.read_code(request)

    @allow(*PLAYERS, *STAFF)
    async def get_program_output(
        self, who: Identity, request: api.GetProgramOutputRequest
    ) -> api.GetProgramOutputResponse:
        request.ladder_id = await self._of_own_version(who, request.ladder_id, request.version)
        return await self._ladders.get_program_output(request)

    @allow(*PLAYERS, *STAFF)
    async def direct_ladder(self, who: Identity, request: api.DirectLadderRequest) -> api.DirectLadderResponse:
        if not (who.is_staff or request.act.HasField("choose")):
            raise ForbiddenError("An entrant may only choose among their own submissions.")
        request.ladder_id = await self._of_own_version(who, request.ladder_id, request.act.choose)
        request.act.by = actor_of(who)
        request.act.DiscardUnknownFields()
        return await self._ladders.direct_ladder(request)

    @allow(*STAFF)
    async def add_to_roster(self, who: Identity, request: api.AddToRosterRequest) -> api.AddToRosterResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        return await self._ladders.add_to_roster(request)

    @allow(*STAFF)
    async def get_roster(self, who: Identity, request: api.GetRosterRequest) -> api.GetRosterResponse:
        request.ladder_id = await self._visible(who, request.ladder_id)
        roster = await self._ladders.get_roster(request)
        for start in range(0, len(roster.entrants) if request.with_tokens else 0, _LINKS_IN_A_CALL):
            entrants = roster.entrants[start : start + _LINKS_IN_A_CALL]
            players = [Player(player_id=each.player_id, name=each.row.name) for each in entrants]
            wanted = IssueLinksRequest(issuer=who.claims(), event_id=request.ladder_id, players=players)
            for entrant, token in zip(entrants, (await self._accounts.issue_links(wanted)).tokens, strict=True):
                entrant.token = token
        return roster

    def _take(self, piece: bytes, content: bytearray) -> None:
        if len(content) + len(piece) > MOST_BYTES:
            raise LimitError(f"The submission is over {MOST_BYTES >> 20} MB.", "CODE_LIMIT")
        if self._arriving_bytes + len(piece) > _MOST_ARRIVING_BYTES:
            raise LimitError("Too many submissions are arriving at once; send it again in a moment.", "RATE_LIMIT")
        self._arriving_bytes += len(piece)
        content += piece

    async def _visible(self, who: Identity, ladder_id: str) -> str:
        if not is_a_ladder(ladder_id := ladder_id or who.event_id):
            raise NotFoundError(f"There is no ladder {ladder_id[:80]!r}." if ladder_id else "Name the ladder.")
        return await self._events.require_visible(who, ladder_id)

    async def _of_own_version(self, who: Identity, ladder_id: str, version: int) -> str:
        """The ladder's id, if the caller is a director or that version's author."""
        own = api.ListVersionsRequest(ladder_id=await self._visible(who, ladder_id), player_id=who.player_id)
        if not who.is_staff:
            try:
                versions = [each.version for each in (await self._ladders.list_versions(own)).versions]
            except NotFoundError:
                versions = []
            if version not in versions:
                raise _not_the_author()
        return own.ladder_id


def _not_the_author() -> ForbiddenError:
    return ForbiddenError("Only its author and a director may see or choose a submission.", "WRONG_PLAYER")
