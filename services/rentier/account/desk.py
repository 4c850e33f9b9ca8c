"""Decides who gets which token, and which no longer work."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from rentier.account.players import Players
from rentier.account.shelf import Shelf
from rentier.account.webhooks import Webhooks
from rentier.errors import ConflictError, ForbiddenError, InputError
from rentier.log import Page
from rentier.records.ids import event_of
from rentier.runtime.clock import Clock
from rentier.runtime.tenure import Tenure
from rentier.tokens import Identity, ids
from rentier.tokens.revoked import Revoked, subject_of
from rentier.tokens.terms import LONGEST_LIFE_S, identity_for, require_a_player
from rentier.v1.account_service_pb2 import AccountRecord, EraseRequest, EraseResponse, Player, Revocation, RevokeRequest
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest

SWEEP_MS = 3600_000
# A revocation outlasts its tokens by this, since the gateways' clocks are not this one.
MARGIN_MS = 3600_000
_EVER_MS = 2**63 - 1


class AccountDesk:
    def __init__(
        self,
        tenure: Tenure,
        shelf: Shelf,
        stored: Sequence[AccountRecord],
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self.tenure, self._shelf, self._clock, self._random_bytes = tenure, shelf, clock, random_bytes
        self.players = Players(shelf, (record.player for record in stored if record.HasField("player")))
        self.webhooks = Webhooks(shelf, (record.webhook for record in stored if record.HasField("webhook")))
        self.revoked, self.news = Revoked(), asyncio.Event()
        self._last_ms = 0
        revocations = (record.revocation for record in stored if record.HasField("revocation"))
        for revocation in sorted(revocations, key=lambda each: each.made_ms):
            self.revoked.add(revocation)
            self._last_ms = revocation.made_ms
        self._swept_ms = max((record.swept_ms for record in stored), default=0) if shelf.is_used else clock()

    def react(self, page: Page) -> None:
        """It has no input."""

    def work(self) -> bool:
        """A sweep always writes, since Kafka erases nothing from a segment until a later record closes it."""
        if self._shelf.is_used and (now_ms := self._clock()) - self._swept_ms >= SWEEP_MS:
            for revocation in self.revoked.forget_spent(now_ms):
                self._shelf.delete(AccountRecord(revocation=revocation))
            self._shelf.put(AccountRecord(swept_ms=now_ms))
            self._swept_ms = now_ms
        return False

    def issue(self, request: IssueTokenRequest) -> Identity:
        who = identity_for(request, ids.token_id(self._random_bytes(ids.ID_BYTES)), self._now_ms())
        if who.role != ROLE_PLAYER:
            return who
        player = self.players.get(who.player_id) if who.player_id else self._account_named(who)
        return replace(who, player_id=player.player_id, name=who.name or player.name) if player else who

    def register(self, given: Player) -> Identity:
        """The token follows from the account alone, so asking again neither prolongs it nor escapes a revocation."""
        if not (given.player_id and given.name and given.event_id):
            raise InputError("An account needs an id, a name and an event.")
        known, token_id = self.players.get(given.player_id), f"t{given.player_id}"
        player = known or given
        request = IssueTokenRequest(
            role=ROLE_PLAYER, event_id=player.event_id, player_id=player.player_id, name=player.name
        )
        who = identity_for(request, token_id, known.created_ms if known else self._now_ms())
        if self.revoked.ends(who if known else replace(who, issued_ms=0)):
            raise ForbiddenError("The token that this request was given has been revoked.", "TOKEN_REVOKED")
        if not known:
            player = Player(created_ms=who.issued_ms, player_id=who.player_id, name=who.name, event_id=who.event_id)
            player.email = given.email
            self.players.add(player)
        return who

    def revoke(self, request: RevokeRequest) -> Revocation:
        revocation = Revocation(event_id=event_of(request.event_id))
        if request.event_id and not ids.is_id(revocation.event_id):
            raise InputError(f"{request.event_id[:80]!r} is not the id of an event.")
        if request.WhichOneof("which") == "player_id":
            require_a_player(request.player_id, revocation.event_id)
            revocation.player_id = request.player_id
        elif ids.is_id(request.token_id):
            revocation.token_id = request.token_id
        else:
            raise InputError(f"{request.token_id[:80]!r} is not the id of a token.")
        self._set_times(revocation, request.remaining_ms)
        self._shelf.put(AccountRecord(revocation=revocation))
        self.revoked.add(revocation)
        self.webhooks.drop_those_of(revocation)
        self.news.set()
        self.news = asyncio.Event()
        return revocation

    def erase(self, request: EraseRequest) -> EraseResponse:
        player, event_id = self.players.get(request.player_id), event_of(request.event_id)
        if player and event_id not in ("", player.event_id):
            raise ForbiddenError(f"The account is not only the event {event_id}'s to erase.", "WRONG_EVENT")
        # An account of one event may have been given tokens for others since.
        revocation = self.revoke(RevokeRequest(player_id=request.player_id, event_id="" if player else event_id))
        if player:
            self.players.remove(player)
        return EraseResponse(revocation=revocation, had_account=player is not None)

    def _account_named(self, who: Identity) -> Player:
        found = self.players.named(who.event_id, who.name)
        if len(found) > 1:
            raise ConflictError(f"Several players are called {who.name}; name one by id.", "NAME_AMBIGUOUS")
        if found:
            return found[0]
        player_id = ids.account_id(self._random_bytes(ids.ID_BYTES))
        player = Player(player_id=player_id, name=who.name, event_id=who.event_id, created_ms=who.issued_ms)
        return self.players.add(player)

    def _set_times(self, revocation: Revocation, remaining_ms: int) -> None:
        # Later than every token so far, and no later than the next, even within one millisecond.
        revocation.made_ms = self._last_ms = self._now_ms() + 1
        # Only a player, or an outside issuer's subject, can be given a new token under the same id.
        is_final = revocation.token_id and not ids.is_outside(revocation.token_id)
        revocation.before_ms = _EVER_MS if is_final else revocation.made_ms
        longest_ms = LONGEST_LIFE_S * 1000
        life_ms = remaining_ms if is_final and 0 < remaining_ms < longest_ms else longest_ms
        earlier = self.revoked.get(subject_of(revocation))
        revocation.until_ms = max(revocation.made_ms + life_ms + MARGIN_MS, earlier.until_ms if earlier else 0)

    def _now_ms(self) -> int:
        """It never goes back."""
        self._last_ms = max(self._clock(), self._last_ms)
        return self._last_ms
