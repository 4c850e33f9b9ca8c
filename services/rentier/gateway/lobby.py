"""Implements the public LobbyService: making, listing and entering games and tournaments."""

from collections.abc import Callable
from contextlib import suppress

from rentier.errors import ForbiddenError, InputError, NotFoundError
from rentier.gateway.guest_games import limit_guest
from rentier.gateway.limits import EDITION_CHARS_PER_CALL, Limits, Rate, require_short
from rentier.gateway.roles import EVERY_ROLE, PLAYERS, STAFF, allow
from rentier.gateway.setup import actor_of, bot_seats, maker_of, require_a_token_for_all_events, terms_of
from rentier.gateway.signups import complete_signups
from rentier.gateway.visibility import EventVisibility
from rentier.platform.peers import Games, Tournaments
from rentier.platform.tokens import Identity
from rentier.platform.tokens.codes import Codes
from rentier.platform.tokens.ids import is_of_a_guest
from rentier.records.ids import SINGLE, event_of, game_id_of
from rentier.text.names import tidy_name
from rentier.v1 import lobby_pb2 as api
from rentier.v1 import tournament_service_pb2 as t
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.game_service_pb2 import ListBotsRequest, ListBotsResponse
from rentier.v1.tournament_pb2 import Admission, Terms
from rentier.v1.watch_pb2 import GetGameRequest


class LobbyCalls:
    def __init__(
        self,
        events: EventVisibility,
        codes: Codes,
        games: Games,
        tournaments: Tournaments,
        limits: Limits,
        new_id: Callable[[], str],
        rate: Rate,
    ) -> None:
        self._events, self._codes, self._games, self._tournaments = events, codes, games, tournaments
        self._limits, self._new_id, self._rate = limits, new_id, rate

    @allow(*PLAYERS, *STAFF)
    async def create_game(self, who: Identity, request: api.CreateGameRequest) -> api.CreateGameResponse:
        players = [_seat_of(who, "", request.nonce)] if who.role in PLAYERS else []
        present = len(players) + len(request.setup.bots)
        seats = request.seats or max(2, present)
        if players and request.setup.HasField("seed") and seats > present:
            raise ForbiddenError("A player may give a seed only for a game against bots, as it shows the dice.")
        terms = self._terms(who, request.setup, SINGLE, 1)
        announcement = await self._announcement(who, request, terms, seats, players)
        if is_of_a_guest(who.token_id):
            limit_guest(announcement, who.token_id, self._limits.games)
        event_id = (await self._tournaments.announce_tournament(announcement)).tournament_id
        return api.CreateGameResponse(
            game_id=game_id_of(event_id), event_id=event_id, code=self._codes.code_of(event_id)
        )

    @allow(*STAFF)
    async def create_tournament(
        self, who: Identity, request: api.CreateTournamentRequest
    ) -> api.CreateTournamentResponse:
        announcement = await self._announcement_of_a_tournament(who, request)
        event_id = (await self._tournaments.announce_tournament(announcement)).tournament_id
        return api.CreateTournamentResponse(tournament_id=event_id, code=self._codes.code_of(event_id))

    @allow(*STAFF)
    async def check_tournament(self, who: Identity, request: api.CheckTournamentRequest) -> api.CheckTournamentResponse:
        announcement = await self._announcement_of_a_tournament(who, request.tournament)
        await complete_signups(request.signups, self._games)
        await self._tournaments.check_announcement(
            t.CheckAnnouncementRequest(announcement=announcement, signups=request.signups)
        )
        return api.CheckTournamentResponse()

    @allow(*PLAYERS)
    async def join_game(self, who: Identity, request: api.JoinGameRequest) -> api.JoinGameResponse:
        event_id = await self._admitted_to(who, request.game_id, request.code)
        game_id = await self._events.lone_game_of(event_id) or request.game_id
        number = None
        if game_id == await self._events.lone_game_of(event_id):
            entered = await self._tournaments.add_entrant(_entry(who, event_id, request))
            number = entered.number
            if entered.waits_for_players:
                return api.JoinGameResponse(game_id=game_id, seat=number)
        else:
            await self._events.require_shown(who, game_id)
        with suppress(NotFoundError):
            game = await self._games.get_game(GetGameRequest(game_id=game_id))
            for seat, player in enumerate(game.opening.seats):
                if (player.player_id, player.control) == (who.player_id, CONTROL_OUTSIDE):
                    return api.JoinGameResponse(
                        game_id=game_id, seat=seat, position=game.position, next_seq=game.next_seq
                    )
        if number is None:
            raise InputError(
                "That is a tournament, which seats its entrants itself; use EnterTournament.", "NOT_SEATED"
            )
        return api.JoinGameResponse(game_id=game_id, seat=number)

    @allow(*PLAYERS)
    async def enter_tournament(self, who: Identity, request: api.EnterTournamentRequest) -> api.EnterTournamentResponse:
        event_id = await self._admitted_to(who, request.tournament_id, request.code)
        entry = _entry(who, event_id, request)
        entered = await self._events.service_of(event_id).add_entrant(entry)
        return api.EnterTournamentResponse(tournament_id=event_id, entrant=entered.entrant)

    @allow(*STAFF)
    async def start_tournament(self, who: Identity, request: t.StartTournamentRequest) -> t.StartTournamentResponse:
        request.tournament_id = await self._events.require_visible(who, request.tournament_id)
        request.by = actor_of(who)
        return await self._tournaments.start_tournament(request)

    @allow(*EVERY_ROLE)
    async def list_events(self, who: Identity, request: t.ListEventsRequest) -> t.ListEventsResponse:
        request.event_id, hidden = await self._events.narrow(who, request.event_id, request.player_id)
        request.public_only = request.public_only or hidden
        return await self._tournaments.list_events(request)

    @allow(*EVERY_ROLE)
    async def list_bots(self, who: Identity, request: ListBotsRequest) -> ListBotsResponse:
        return await self._games.list_bots(request)

    def _terms(self, who: Identity, setup: api.Setup, format_: str, rounds: int) -> Terms:
        self._rate.charge(who.holder, len(setup.edition_toml) // EDITION_CHARS_PER_CALL)
        return terms_of(setup, format_, rounds)

    async def _announcement_of_a_tournament(
        self, who: Identity, request: api.CreateTournamentRequest
    ) -> t.AnnounceTournamentRequest:
        if request.format == SINGLE:
            raise InputError("A lone game is made with CreateGame.")
        terms = self._terms(who, request.setup, request.format, request.rounds)
        terms.MergeFrom(Terms(points=request.points, tie_breaks=request.tie_breaks, regulations=request.regulations))
        announcement = await self._announcement(who, request, terms, request.seats, [])
        announcement.admission.closed = request.registration_closed
        announcement.act.CopyFrom(Act(by=actor_of(who), why=request.why, create={}))
        return announcement

    async def _announcement(
        self,
        who: Identity,
        request: api.CreateGameRequest | api.CreateTournamentRequest,
        terms: Terms,
        seats: int,
        players: list[Seat],
    ) -> t.AnnounceTournamentRequest:
        require_a_token_for_all_events(who)
        require_short("A request id", request.request_id)
        setup = request.setup
        hosted = (await self._games.list_bots(ListBotsRequest())).bots if setup.bots else ()
        names = [player.name for player in players]
        if isinstance(request, api.CreateGameRequest) and request.HasField("reserved_name"):
            if not (reserved := tidy_name(request.reserved_name)):
                raise InputError("A player needs a name.")
            names.append(reserved)
        return t.AnnounceTournamentRequest(
            key=f"{maker_of(who)} {type(request).__name__} {request.request_id or self._new_id()}",
            terms=terms,
            admission=Admission(seats=seats, creator=who.player_id, pseudonyms=setup.pseudonyms),
            entrants=[*players, *bot_seats(setup.bots, hosted, names)],
            seed=setup.seed if setup.HasField("seed") else None,
            most_per_creator=self._limits.games,
        )

    async def _admitted_to(self, who: Identity, id_: str, code: str) -> str:
        if not code:
            return await self._events.require_visible(who, id_ or who.event_id)
        event_id = self._events.require_covered(who, self._codes.event_of(code))
        if id_ and event_of(id_) != event_id:
            raise ForbiddenError("That code is another event's.", "WRONG_CODE")
        return event_id


def _entry(
    who: Identity, event_id: str, request: api.JoinGameRequest | api.EnterTournamentRequest
) -> t.AddEntrantRequest:
    seat = _seat_of(who, request.name, request.nonce)
    return t.AddEntrantRequest(tournament_id=event_id, entrant=seat, known_elsewhere=not who.event_id)


def _seat_of(who: Identity, name: str, nonce: bytes) -> Seat:
    name = tidy_name(name or who.name) or who.player_id
    return Seat(player_id=who.player_id, name=name, nonce=nonce, control=CONTROL_OUTSIDE)
