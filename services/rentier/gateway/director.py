"""Implements the public DirectorService: a director's acts, players' links and an event's code."""

from collections.abc import Callable, Sequence

from rentier.domain.tournament.state import A_PLAYERS_OWN
from rentier.errors import ConflictError, ForbiddenError, InputError, NotFoundError
from rentier.gateway.fines import require_chargeable
from rentier.gateway.limits import require_short
from rentier.gateway.revocations import Revocations
from rentier.gateway.roles import PLAYERS, STAFF, allow
from rentier.gateway.setup import actor_of
from rentier.gateway.signups import complete_signups, tidy_signups
from rentier.gateway.visibility import EventVisibility
from rentier.platform.peers import Accounts, Games, Tournaments
from rentier.platform.tokens import Identity
from rentier.records.ids import event_of, ladder_of
from rentier.v1 import director_pb2 as api
from rentier.v1 import tournament_service_pb2 as t
from rentier.v1.account_service_pb2 import IssueLinksRequest, Player, RevokeRequest
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.watch_pb2 import GetGameRequest

_BY_OTHER_CALLS = ("create", "export_links", "reissue_link")
_MOST_LINKS_IN_A_PAGE = 500


class DirectorCalls:
    def __init__(
        self,
        events: EventVisibility,
        revocations: Revocations,
        accounts: Accounts,
        games: Games,
        tournaments: Tournaments,
        new_id: Callable[[], str],
        code_of: Callable[[str], str],
    ) -> None:
        self._code_of = code_of
        self._events, self._revocations, self._accounts = events, revocations, accounts
        self._games, self._tournaments, self._new_id = games, tournaments, new_id

    @allow(*PLAYERS, *STAFF)
    async def direct(self, who: Identity, request: t.DirectRequest) -> t.DirectResponse:
        act, kind = request.act, request.act.WhichOneof("kind")
        act.own = who.role in PLAYERS
        if who.game_id:  # with a protest, a program could hold up everybody
            raise ForbiddenError("This token is only for playing one game.")
        if act.own:
            if kind not in A_PLAYERS_OWN or getattr(act, kind).player not in ("", who.player_id):
                raise ForbiddenError("A player may only check in, withdraw and protest, and only for themselves.")
            getattr(act, kind).player = who.player_id
        elif kind in _BY_OTHER_CALLS:
            raise InputError("That act is logged by the call that does it.")
        event_id = await self._events.require_visible(who, request.tournament_id)
        if kind == "enter":
            await complete_signups(act.enter.signups, self._games)
        elif kind == "protest":
            await self._require_record(event_id, act.protest)
        elif kind == "fine":
            fined, act.by = await self._entrant(event_id, act.fine.player), actor_of(who)
            await require_chargeable(self._games, self._tournaments, event_id, fined, act)
        return await self._log(who, event_id, act)

    @allow(*STAFF)
    async def match_signups(self, who: Identity, request: t.MatchSignupsRequest) -> t.MatchSignupsResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        await tidy_signups(request.signups)
        return await self._tournaments.match_signups(request)

    @allow(*STAFF)
    async def export_links(self, who: Identity, request: api.ExportLinksRequest) -> api.ExportLinksResponse:
        event_id = await self._events.require_visible(who, request.tournament_id)
        size = min(request.page_size or _MOST_LINKS_IN_A_PAGE, _MOST_LINKS_IN_A_PAGE)
        page = await self._tournaments.list_entrants(
            t.ListEntrantsRequest(tournament_id=event_id, page_size=size, page_token=request.page_token)
        )
        # Each result page is logged, or a director could fetch a later one unnoticed.
        await self._log(who, event_id, Act(why=request.why, export_links={}))
        links = await self._links(who, event_id, [seat for seat in page.entrants if seat.control == CONTROL_OUTSIDE])
        return api.ExportLinksResponse(links=links, next_page_token=page.next_page_token)

    @allow(*STAFF)
    async def reissue_link(self, who: Identity, request: api.ReissueLinkRequest) -> api.ReissueLinkResponse:
        event_id = await self._events.require_visible(who, request.tournament_id)
        seat = await self._entrant(event_id, request.player)
        if seat.control != CONTROL_OUTSIDE:
            raise ConflictError(f"{seat.name} is played by a bot inside the host.", "HOSTED_SEAT")
        await self._log(who, event_id, Act(why=request.why, reissue_link={"player": seat.player_id}))
        revoked = await self._accounts.revoke(RevokeRequest(player_id=seat.player_id, event_id=event_id))
        self._revocations.add(revoked.revocation)
        return api.ReissueLinkResponse(link=(await self._links(who, event_id, [seat]))[0])

    @allow(*STAFF)
    async def get_code(self, who: Identity, request: api.GetCodeRequest) -> api.GetCodeResponse:
        return api.GetCodeResponse(code=self._code_of(await self._events.require_visible(who, request.tournament_id)))

    async def _log(self, who: Identity, event_id: str, act: Act) -> t.DirectResponse:
        require_short("A request id", act.request_id)
        if ladder_of(event_id):
            raise ForbiddenError("A ladder's match takes no acts; direct the ladder instead.", "WRONG_EVENT")
        act.by, act.request_id = actor_of(who), act.request_id or self._new_id()
        act.DiscardUnknownFields()
        return await self._tournaments.direct(t.DirectRequest(tournament_id=event_id, act=act))

    async def _require_record(self, event_id: str, protest: Act.Protest) -> None:
        if event_of(protest.game_id) == event_id:
            length = (await self._games.get_game(GetGameRequest(game_id=protest.game_id))).next_seq
            if protest.seq >= length:
                raise InputError(
                    f"Game {protest.game_id} has the records 0 to {length - 1}, and no record {protest.seq}."
                )

    async def _entrant(self, event_id: str, player: str) -> Seat:
        for request in (
            t.GetEntrantRequest(tournament_id=event_id, player_id=player),
            t.GetEntrantRequest(tournament_id=event_id, name=player),
        ):
            if (found := await self._tournaments.get_entrant(request)).HasField("entrant"):
                return found.entrant
        raise NotFoundError(f"Tournament {event_id} has no entrant {player[:100]!r}.")

    async def _links(self, who: Identity, event_id: str, seats: Sequence[Seat]) -> list[api.PersonalLink]:
        players = [Player(player_id=seat.player_id, name=seat.name) for seat in seats]
        wanted = IssueLinksRequest(issuer=who.claims(), event_id=event_id, players=players)
        tokens = (await self._accounts.issue_links(wanted)).tokens
        return [
            api.PersonalLink(player_id=seat.player_id, name=seat.name, token=token)
            for seat, token in zip(seats, tokens, strict=True)
        ]
