"""Implements the public IdentityService: who may be given which token, and who may end one."""

import re
from collections.abc import Callable

from rentier.errors import ForbiddenError, InputError, UnauthenticatedError
from rentier.gateway.entrants import erase_everywhere, fill_in_entrant, fill_in_names
from rentier.gateway.revocations import Revocations
from rentier.gateway.roles import EVERY_ROLE, PLAYERS, STAFF, allow, without_a_token
from rentier.gateway.visibility import EventVisibility
from rentier.platform.clock import Clock
from rentier.platform.peers import Accounts, Ladders
from rentier.platform.tokens import Identity, Tokens, ids
from rentier.platform.tokens.codes import Codes
from rentier.records.ids import event_of, ladder_of
from rentier.text.names import tidy_name
from rentier.v1 import account_service_pb2 as accounts
from rentier.v1 import identity_pb2 as api
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.tournament_service_pb2 import AddEntrantRequest

_REQUEST_ID_CHARS = range(16, 201)
_MOST_NONCE_BYTES = 32
_MOST_EMAIL_CHARS = 254
_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")


# Whoever has the cluster's secret, and calls `IdentityCalls` in their own process. They have no token, and so no id.
SECRET_HOLDER = Identity(token_id="", role=api.ROLE_OPERATOR, issued_ms=0, expires_ms=2**63 - 1)


class IdentityCalls:
    def __init__(
        self,
        tokens: Tokens,
        codes: Codes,
        events: EventVisibility,
        revocations: Revocations,
        account: Accounts,
        ladders: Ladders,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._tokens, self._codes, self._events, self._revocations = tokens, codes, events, revocations
        self._account, self._ladders, self._clock, self._random_bytes = account, ladders, clock, random_bytes

    @without_a_token
    async def register(self, request: api.RegisterRequest) -> api.RegisterResponse:
        await self._revocations.catch_up()  # the code may have been withdrawn a moment ago
        event_id = self._codes.event_of(request.code)
        player = _applicant(request, event_id)
        # With the name, two people whose clients have the same fixed id do not become one player.
        repeatable = self._tokens.derive("player", event_id, request.request_id, player.name)
        player.player_id = ids.account_id(repeatable if request.request_id else self._random_bytes(ids.ID_BYTES))
        seat = Seat(player_id=player.player_id, name=player.name, control=CONTROL_OUTSIDE, nonce=request.nonce)
        # The entry comes first, so that whoever is refused leaves no e-mail address behind.
        await self._events.service_of(event_id).add_entrant(AddEntrantRequest(tournament_id=event_id, entrant=seat))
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
        if ladder_of(wanted.event_id):
            raise ForbiddenError("A match has no tokens of its own; issue one for its ladder.", "WRONG_EVENT")
        await fill_in_entrant(self._events, wanted, any_player=who.has_every_right)
        if who is SECRET_HOLDER:
            return await self._account.issue_token(wanted)
        made = await self._account.delegate_token(accounts.DelegateTokenRequest(issuer=who.claims(), wanted=wanted))
        return api.IssueTokenResponse(token=made.token, grant=made.grant)

    @allow(*EVERY_ROLE)
    async def renew_token(self, who: Identity, request: api.RenewTokenRequest) -> api.RenewTokenResponse:
        if not who.renewable:
            raise ForbiddenError("This token cannot be renewed; ask its issuer for a new one.", "NOT_RENEWABLE")
        renewal = await self._account.renew(accounts.RenewRequest(claims=who.claims()))
        return api.RenewTokenResponse(token=renewal.token, grant=renewal.grant)

    @allow(*STAFF)
    async def list_tokens(self, who: Identity, request: api.ListTokensRequest) -> api.ListTokensResponse:
        request.event_id = await self._known_scope(who, request.event_id)
        page = await self._account.list_tokens(request)
        for listed in page.tokens:
            if listed.grant.player_id and not who.has_every_right:
                listed.grant.name = ""  # it is the account's, and they may be playing under a pseudonym
        await fill_in_names(self._events, (listed.grant for listed in page.tokens))
        return page

    @allow(*EVERY_ROLE)
    async def revoke_token(self, who: Identity, request: api.RevokeTokenRequest) -> api.RevokeTokenResponse:
        await self._revocations.catch_up()
        if self._revocations.ends(who):
            raise UnauthenticatedError("The token has been revoked.", "TOKEN_REVOKED")
        which = request.WhichOneof("which")
        if which == "token":
            holder = await _holder_of(self._tokens, request.token)
            if self._has_ended(holder) and not _may_revoke_by_id(who, holder):
                return api.RevokeTokenResponse()
            wanted = accounts.RevokeRequest(token=holder.claims())
        elif which is None or (which == "token_id" and request.token_id == who.token_id):
            wanted = accounts.RevokeRequest(token=who.claims())
        else:
            wanted = await self._revocation_by_id(who, request)
        if request.successor:
            if who.role not in STAFF:
                raise ForbiddenError("Only an operator or a director may hand over.")
            wanted.successor.CopyFrom(await _successor_named(self._tokens, request.successor))
        wanted.dry_run = request.dry_run
        done = await self._account.revoke(wanted)
        await self._revocations.catch_up()
        named = done.revocation
        return api.RevokeTokenResponse(
            report=done.report, token_id=named.token_id, event_id=named.event_id, successor_id=named.successor_id
        )

    @allow(*STAFF)
    async def replace_code(self, who: Identity, request: api.ReplaceCodeRequest) -> api.ReplaceCodeResponse:
        if not (event_id := await self._known_scope(who, request.event_id)):
            raise InputError("Name the event whose code is to be replaced.")
        await self._revocations.catch_up()
        wanted = accounts.WithdrawCodeRequest(event_id=event_id, number=self._revocations.codes_withdrawn(event_id))
        self._revocations.add((await self._account.withdraw_code(wanted)).revocation)
        return api.ReplaceCodeResponse(code=self._codes.code_of(event_id))

    @allow(*PLAYERS, api.ROLE_OPERATOR)
    async def erase_player(self, who: Identity, request: api.ErasePlayerRequest) -> api.ErasePlayerResponse:
        _require_more_than_a_game(who)
        if not (player_id := request.player_id or who.player_id):
            raise InputError("Name the player who is to be erased.")
        if player_id != who.player_id and who.role != api.ROLE_OPERATOR:
            raise ForbiddenError("Only an operator may erase another player.")
        wanted = accounts.EraseRequest(player_id=player_id, event_id=await self._known_scope(who, request.event_id))
        self._revocations.add((await erase_everywhere(self._account, self._ladders, wanted)).revocation)
        return api.ErasePlayerResponse()

    def _scope(self, who: Identity, event_id: str) -> str:
        """The event that a call is limited to: the one that it names, or else the token's own."""
        if event_id and not event_of(event_id):  # it would come out as every event
            raise InputError(f"{event_id[:80]!r} is not the id of an event.")
        if who.role == api.ROLE_DIRECTOR and not (event_id or who.event_id):
            raise ForbiddenError("A director does this for one event at a time, so name it.", "WRONG_EVENT")
        return self._events.require_covered(who, event_id) if event_id else who.event_id

    async def _known_scope(self, who: Identity, event_id: str) -> str:
        """As `_scope`, but the event must exist, or a player could fill the list of revocations with others."""
        return await self._events.require_visible(who, event_id) if event_id else self._scope(who, event_id)

    def _has_ended(self, holder: Identity) -> bool:
        """Having such a token gives no right to end its subject's later logins, or the links that it handed over."""
        has_expired = ids.is_outside(holder.token_id) and holder.expires_ms <= self._clock()
        return has_expired or self._revocations.ends(holder)

    async def _revocation_by_id(self, who: Identity, request: api.RevokeTokenRequest) -> accounts.RevokeRequest:
        if who.role not in STAFF and not (who.player_id and request.player_id == who.player_id):
            raise ForbiddenError("Only an operator or the event's director may revoke somebody else's tokens.")
        _require_more_than_a_game(who)
        event_id = await self._known_scope(who, request.event_id)
        if request.HasField("player_id"):
            player_id = request.player_id
            is_known = player_id == who.player_id or await self._events.is_entrant(event_id, player_id)
            return accounts.RevokeRequest(
                player_id=player_id, event_id=event_id, only_if_on_record=not (request.force or is_known)
            )
        if request.untraced:
            return accounts.RevokeRequest(untraced=True, event_id=event_id)
        return accounts.RevokeRequest(token_id=request.token_id, event_id=event_id, only_if_on_record=not request.force)


async def _holder_of(tokens: Tokens, token: str, what: str = "The token to be revoked") -> Identity:
    """It accepts an expired token, since a renewal of that token may still work."""
    try:
        return await tokens.read(token.strip())
    except UnauthenticatedError:  # which would tell the caller that their own token is bad
        raise InputError(f"{what} is not whole, or was not made for this server.") from None


async def _successor_named(tokens: Tokens, token_or_id: str) -> accounts.Claims:
    if ids.looks_like_a_token(token_or_id := token_or_id.strip()):
        return accounts.Claims(token_id=token_or_id)
    return (await _holder_of(tokens, token_or_id, "The successor's token")).claims()


def _may_revoke_by_id(who: Identity, holder: Identity) -> bool:
    return who.has_every_right or (who.is_staff and bool(holder.event_id) and who.covers(holder.event_id))


def _require_more_than_a_game(who: Identity) -> None:
    if who.game_id:
        raise ForbiddenError("This token is only for playing one game.")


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
