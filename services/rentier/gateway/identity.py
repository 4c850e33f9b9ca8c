"""The public IdentityService: who may be given which token, and who may end one."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from rentier.errors import ConflictError, ForbiddenError, InputError, LimitError, NotFoundError, UnauthenticatedError
from rentier.gateway.events import Entries, Events
from rentier.gateway.revocations import Revocations
from rentier.gateway.roles import EVERY_ROLE, PLAYERS, STAFF, allow, without_a_token
from rentier.records.ids import event_of
from rentier.runtime.clock import Clock
from rentier.runtime.names import tidy_name
from rentier.tokens import Identity, Tokens, ids
from rentier.tokens.terms import DAY_S, USUAL_LIFE_S, identity_for
from rentier.v1 import account_service_pb2 as accounts
from rentier.v1 import identity_pb2 as api
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.tournament_service_pb2 import (
    AddEntrantRequest,
    AddEntrantResponse,
    GetEntrantRequest,
    GetTournamentRequest,
)

LONGEST_FROM_A_DIRECTOR_S = 90 * DAY_S
_REQUEST_ID_CHARS = range(16, 201)
_MOST_NONCE_BYTES = 32
_MOST_EMAIL_CHARS = 254
_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")


class Accounts(Protocol):
    async def issue_token(self, request: api.IssueTokenRequest) -> api.IssueTokenResponse: ...

    async def register_player(self, request: accounts.RegisterPlayerRequest) -> accounts.RegisterPlayerResponse: ...

    async def revoke(self, request: accounts.RevokeRequest) -> accounts.RevokeResponse: ...

    async def erase(self, request: accounts.EraseRequest) -> accounts.EraseResponse: ...


class Tournaments(Entries, Protocol):
    async def add_entrant(self, request: AddEntrantRequest) -> AddEntrantResponse: ...


class IdentityCalls:
    def __init__(
        self,
        tokens: Tokens,
        events: Events,
        revocations: Revocations,
        account: Accounts,
        tournaments: Tournaments,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._tokens, self._events, self._revocations = tokens, events, revocations
        self._account, self._tournaments, self._clock, self._random_bytes = account, tournaments, clock, random_bytes

    @without_a_token
    async def register(self, request: api.RegisterRequest) -> api.RegisterResponse:
        event_id = self._tokens.event_of(request.code)
        player = _applicant(request, event_id)
        # With the name, two people whose clients have the same fixed id do not become one player.
        repeatable = self._tokens.derive("player", event_id, request.request_id, player.name)
        player.player_id = ids.account_id(repeatable if request.request_id else self._random_bytes(ids.ID_BYTES))
        seat = Seat(player_id=player.player_id, name=player.name, control=CONTROL_OUTSIDE, nonce=request.nonce)
        # The entry comes first, so that whoever is refused leaves no e-mail address behind.
        await self._tournaments.add_entrant(AddEntrantRequest(tournament_id=event_id, entrant=seat))
        made = await self._account.register_player(accounts.RegisterPlayerRequest(player=player))
        return api.RegisterResponse(token=made.token, grant=made.grant)

    @allow(*EVERY_ROLE)
    async def get_grant(self, who: Identity, request: api.GetGrantRequest) -> api.GetGrantResponse:
        return api.GetGrantResponse(grant=who.grant())

    @allow(*STAFF)
    async def issue_token(self, who: Identity, request: api.IssueTokenRequest) -> api.IssueTokenResponse:
        if request.role == api.ROLE_OPERATOR and who.role != api.ROLE_OPERATOR:
            raise ForbiddenError("Only an operator makes an operator's token.")
        wanted = api.IssueTokenRequest()
        wanted.CopyFrom(request)
        wanted.event_id = self._scope(who, request.event_id)
        if not _has_every_right(who):
            self._hold_within_rights(who, wanted)
        await self._require_unrevoked(who)
        await find_in_the_event(self._tournaments, wanted, any_player=_has_every_right(who))
        if wanted.role in STAFF and not _has_every_right(who):
            return self._deputy(who, wanted)
        return await self._account.issue_token(wanted)

    @allow(*EVERY_ROLE)
    async def renew_token(self, who: Identity, request: api.RenewTokenRequest) -> api.RenewTokenResponse:
        if not who.renewable:
            raise ForbiddenError("This token cannot be renewed; ask its issuer for a new one.", "NOT_RENEWABLE")
        await self._require_unrevoked(who)
        renewal = who.renewed(self._clock())
        return api.RenewTokenResponse(token=self._tokens.sign(renewal), grant=renewal.grant())

    @allow(*EVERY_ROLE)
    async def revoke_token(self, who: Identity, request: api.RevokeTokenRequest) -> api.RevokeTokenResponse:
        which = request.WhichOneof("which")
        if which == "token":
            holder = await holder_of(self._tokens, request.token)
            is_spent = holder.expires_ms <= self._clock() or self._revocations.is_revoked(holder)
            if is_spent and ids.is_outside(holder.token_id):
                return api.RevokeTokenResponse()  # else whoever found it could end each later login of its subject
            order = order_to_revoke(holder, self._clock())
        elif which is None or (which == "token_id" and request.token_id == who.token_id):
            order = order_to_revoke(who, self._clock())
        else:
            order = await self._order_by_id(who, request)
        self._revocations.note((await self._account.revoke(order)).revocation)
        return api.RevokeTokenResponse()

    @allow(*PLAYERS, api.ROLE_OPERATOR)
    async def erase_player(self, who: Identity, request: api.ErasePlayerRequest) -> api.ErasePlayerResponse:
        if not (player_id := request.player_id or who.player_id):
            raise InputError("Name the player who is to be erased.")
        if player_id != who.player_id and who.role != api.ROLE_OPERATOR:
            raise ForbiddenError("Only an operator may erase another player.")
        order = accounts.EraseRequest(player_id=player_id, event_id=await self._known_scope(who, request.event_id))
        self._revocations.note((await self._account.erase(order)).revocation)
        return api.ErasePlayerResponse()

    def _scope(self, who: Identity, event_id: str) -> str:
        """What a token for one event does, it does in that event."""
        if event_id and not event_of(event_id):  # it would come out as every event
            raise InputError(f"{event_id[:80]!r} is not the id of an event.")
        if who.role == api.ROLE_DIRECTOR and not (event_id or who.event_id):
            raise ForbiddenError("A director does this for one event at a time, so name it.", "WRONG_EVENT")
        return self._events.require_covered(who, event_id) if event_id else who.event_id

    async def _known_scope(self, who: Identity, event_id: str) -> str:
        """Else a player could fill the list of revocations with events that do not exist."""
        return await self._events.require_visible(who, event_id) if event_id else self._scope(who, event_id)

    def _hold_within_rights(self, who: Identity, wanted: api.IssueTokenRequest) -> None:
        if wanted.life_s > LONGEST_FROM_A_DIRECTOR_S:
            days = LONGEST_FROM_A_DIRECTOR_S // DAY_S
            raise LimitError(f"A token that this one issues lasts at most {days} days.", "TOKEN_LIFE_LIMIT")
        if not who.renewable:
            left_s = max(1, (who.expires_ms - self._clock()) // 1000)
            wanted.life_s, wanted.fixed_life = min(wanted.life_s or USUAL_LIFE_S, left_s), True

    def _deputy(self, who: Identity, wanted: api.IssueTokenRequest) -> api.IssueTokenResponse:
        """It ends with its issuer's token, or a director could keep a spare against being revoked."""
        if ids.issuer_of(who.token_id):
            raise ForbiddenError("A director's deputy cannot appoint another.")
        deputy = identity_for(wanted, ids.token_id(self._random_bytes(ids.ID_BYTES), who.token_id), self._clock())
        expires_ms = min(deputy.expires_ms, who.expires_ms)
        deputy = replace(deputy, issued_ms=who.issued_ms, expires_ms=expires_ms, renewable=False)
        return api.IssueTokenResponse(token=self._tokens.sign(deputy), grant=deputy.grant())

    async def _order_by_id(self, who: Identity, request: api.RevokeTokenRequest) -> accounts.RevokeRequest:
        if who.role not in STAFF and not (who.player_id and request.player_id == who.player_id):
            raise ForbiddenError("Only an operator or the event's director may revoke somebody else's tokens.")
        event_id = await self._known_scope(who, request.event_id)
        if request.HasField("player_id"):
            return accounts.RevokeRequest(player_id=request.player_id, event_id=event_id)
        return accounts.RevokeRequest(token_id=request.token_id, event_id=event_id)

    async def _require_unrevoked(self, who: Identity) -> None:
        """The copy here may be a moment behind, and a token made in that moment would outlast the revocation."""
        await self._revocations.catch_up()
        if self._revocations.is_revoked(who):
            raise UnauthenticatedError("The token has been revoked.", "TOKEN_REVOKED")


async def find_in_the_event(tournaments: Entries, wanted: api.IssueTokenRequest, any_player: bool = True) -> None:
    """Checks that the event exists, and fills in the player if they are among its entrants."""
    if not wanted.event_id:
        return
    wanted.event_id = event_id = event_of(wanted.event_id)
    await tournaments.get_tournament(GetTournamentRequest(tournament_id=event_id))
    if wanted.role != api.ROLE_PLAYER or not (wanted.player_id or wanted.name):
        return
    name = "" if wanted.player_id else tidy_name(wanted.name)
    found = await tournaments.get_entrant(
        GetEntrantRequest(tournament_id=event_id, player_id=wanted.player_id, name=name)
    )
    if found.HasField("entrant"):
        if found.entrant.control != CONTROL_OUTSIDE:
            raise ConflictError(f"{found.entrant.name} is played by a bot inside the host.", "HOSTED_SEAT")
        wanted.player_id, wanted.name = found.entrant.player_id, found.entrant.name
    elif wanted.player_id and (not any_player or ids.is_of_a_sheet(wanted.player_id)):
        raise NotFoundError(f"The event {event_id} has no entrant {wanted.player_id[:80]!r}.")


async def holder_of(tokens: Tokens, token: str) -> Identity:
    """For revoking it. One that has expired will do, since a renewal of it may not have."""
    try:
        return await tokens.read(token.strip())
    except UnauthenticatedError:  # which would tell the caller that their own token is bad
        raise InputError("The token to be revoked is not whole, or was not made for this server.") from None


def order_to_revoke(holder: Identity, now_ms: int) -> accounts.RevokeRequest:
    remaining_ms = holder.life_ms if holder.renewable else holder.expires_ms - now_ms
    return accounts.RevokeRequest(token_id=holder.token_id, remaining_ms=max(1, remaining_ms))


def _has_every_right(who: Identity) -> bool:
    return who.role == api.ROLE_OPERATOR and not who.event_id


def _applicant(request: api.RegisterRequest, event_id: str) -> accounts.Player:
    name, email = tidy_name(request.name), request.email.strip()
    if not name:
        raise InputError("A player needs a name.")
    if email and not (len(email) <= _MOST_EMAIL_CHARS and email.isprintable() and _EMAIL.fullmatch(email)):
        raise InputError("The e-mail address must look like ada@example.org, or be left out.")
    if request.request_id and len(request.request_id) not in _REQUEST_ID_CHARS:
        least, most = _REQUEST_ID_CHARS[0], _REQUEST_ID_CHARS[-1]
        raise InputError(f"This request id is a secret, so it needs {least} to {most} random characters, or none.")
    if len(request.nonce) > _MOST_NONCE_BYTES:
        raise InputError(f"A nonce has at most {_MOST_NONCE_BYTES} bytes.")
    return accounts.Player(name=name, email=email, event_id=event_id)
