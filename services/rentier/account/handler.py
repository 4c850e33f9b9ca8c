"""Issues, renews and revokes tokens, and makes and erases accounts, as the owner of the accounts partition."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from rentier.account.issued import IssuedTokens
from rentier.account.listing import list_tokens
from rentier.account.players import Players
from rentier.account.revoking import FOREVER_MS, RevocationPlan
from rentier.account.store import AccountStore
from rentier.account.sweeper import Sweeper
from rentier.account.webhooks import Webhooks
from rentier.errors import ConflictError, ForbiddenError, InputError, LimitError, NotFoundError, UnauthenticatedError
from rentier.platform.clock import Clock
from rentier.platform.log import EntryBatch
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.tokens import Identity, ids
from rentier.platform.tokens.identity import ROLE_NAMES
from rentier.platform.tokens.revoked import RevocationSet
from rentier.platform.tokens.terms import identity_for, within_rights
from rentier.records.ids import event_of
from rentier.v1 import account_service_pb2 as api
from rentier.v1.account_service_pb2 import AccountRecord, Player, Revocation
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest, ListTokensRequest, ListTokensResponse
from rentier.v1.webhook_pb2 import Webhook

# Ten links for each player of the largest field.
MOST_TOKENS_OF_AN_EVENT = 2_000_000


class AccountHandler:
    """The wall clock says when a token expires. Which came first, a token or a revocation, never depends on it."""

    def __init__(
        self,
        lease: PartitionLease,
        store: AccountStore,
        stored: Sequence[AccountRecord],
        secret_id: bytes,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self.lease, self._store, self._clock, self._random_bytes = lease, store, clock, random_bytes
        self.players = Players(store, (record.player for record in stored if record.HasField("player")))
        issuances = [record.issuance for record in stored if record.HasField("issuance")]
        self._issued = IssuedTokens(store, issuances, secret_id)
        webhooks = (record.webhook for record in stored if record.HasField("webhook"))
        self.webhooks = Webhooks(store, webhooks, self._issued, clock())
        revocations = (record.revocation for record in stored if record.HasField("revocation"))
        self.revoked = RevocationSet(sorted(revocations, key=lambda each: each.made_ms))
        self.revocation_added = asyncio.Event()
        issue_times = (each.claims.issued_ms for each in issuances if not ids.is_outside(each.claims.token_id))
        self._last_ms = max([0, *issue_times, *(revocation.made_ms for revocation in self.revoked)])
        self._sweeper = Sweeper(store, next((each for each in stored if each.HasField("swept_ms")), None), clock)

    def react(self, batch: EntryBatch) -> None:
        """The account service consumes no topic."""

    def work(self) -> bool:
        if (past_ms := self._sweeper.sweep()) > self.revoked.expired_ms:
            self._save(Revocation(expired_ms=past_ms, until_ms=FOREVER_MS, made_ms=self._order_ms() + 1))
            self._sweeper.delete_expired(past_ms, self._issued, self.revoked, self.webhooks)
        return False

    def issue(self, request: IssueTokenRequest, issuer: Identity | None = None) -> Identity:
        who = self._new_token(request, self._new_id(), issuer)
        if who.role == ROLE_PLAYER:
            player = self.players.get(who.player_id) if who.player_id else self._account_named(who)
            who = replace(who, player_id=player.player_id, name=who.name or player.name) if player else who
        self._issued.add(who, self._clock())
        return who

    def issue_links(self, request: api.IssueLinksRequest) -> list[Identity]:
        if not (players := request.players):
            return []
        wanted = IssueTokenRequest(
            role=ROLE_PLAYER, event_id=event_of(request.event_id), player_id=players[0].player_id
        )
        first = self._new_token(wanted, self._new_id(), Identity.of(request.issuer))
        self._issued.add(first, self._clock(), [player.player_id for player in players])
        return [
            replace(first, token_id=ids.nth_token_id(first.token_id, number), player_id=each.player_id, name=each.name)
            for number, each in enumerate(players)
        ]

    def register(self, given: Player) -> Identity:
        """Asking again gives the same token, and so neither prolongs it nor escapes a revocation."""
        if not (given.player_id and given.name and given.event_id):
            raise InputError("An account needs an id, a name and an event.")
        known, token_id = self.players.get(given.player_id), ids.registered_token_id(given.player_id)
        player = known or given
        request = IssueTokenRequest(
            role=ROLE_PLAYER, event_id=player.event_id, player_id=player.player_id, name=player.name
        )
        if not known:
            who = self._new_token(request, token_id, None)
        elif recorded := self._issued.get(token_id):
            who = replace(recorded, name=known.name)
        else:
            who = replace(identity_for(request, token_id, known.created_ms), untraced=True)
        if self.revoked.ends(who if known else replace(who, issued_ms=0)):
            raise ForbiddenError("The token that this request was given has been revoked.", "TOKEN_REVOKED")
        if not known:
            player = Player(created_ms=self._clock(), player_id=who.player_id, name=who.name, event_id=who.event_id)
            player.email = given.email
            self.players.add(player)
            self._issued.add(who, player.created_ms)
        return who

    def renew(self, who: Identity) -> Identity:
        self._require_valid(who)
        self.note(renewal := who.renewed(self._clock()))
        return renewal

    def note(self, who: Identity) -> None:
        """Puts a token on record, or its later expiry."""
        if not self.revoked.ends(who):
            self.webhooks.prolong(self._issued.note(who))

    def list_tokens(self, request: ListTokensRequest) -> ListTokensResponse:
        return list_tokens(request, self._issued, self.revoked, self.players, self._clock())

    def revoke(self, request: api.RevokeRequest) -> api.RevokeResponse:
        # Later than every token so far, and no later than the next, even within one millisecond.
        plan = RevocationPlan(request, self._issued, self.revoked, self._order_ms() + 1, self._clock())
        if request.only_if_on_record:
            self._require_on_record(plan.revocations[0])
        webhooks = self.webhooks.ended_by(plan, self._issued)
        plan.report.webhooks = sum(webhook.expires_ms > self._clock() for webhook in webhooks)
        if not request.dry_run:
            if request.successor.role:
                self.note(Identity.of(request.successor))
            for revocation in plan.revocations:
                self._save(revocation)
            for webhook in webhooks:
                self.webhooks.drop(webhook.webhook_id)
        return api.RevokeResponse(revocation=plan.revocations[0], report=plan.report)

    def withdraw_code(self, request: api.WithdrawCodeRequest) -> Revocation:
        count = max(request.number + 1, self.revoked.codes_withdrawn(request.event_id))
        return self._save(
            Revocation(codes=count, event_id=request.event_id, until_ms=FOREVER_MS, made_ms=self._order_ms() + 1)
        )

    def erase(self, request: api.EraseRequest) -> api.EraseResponse:
        player, event_id = self.players.get(request.player_id), event_of(request.event_id)
        if player and event_id not in ("", player.event_id):
            raise ForbiddenError(f"The account is not only the event {event_id}'s to erase.", "WRONG_EVENT")
        # An account of one event may have been given tokens for others since.
        revoking = api.RevokeRequest(player_id=request.player_id, event_id="" if player else event_id)
        revoking.only_if_on_record = request.only_if_on_record
        revocation = self.revoke(revoking).revocation
        self._issued.erase(revoking.player_id, revoking.event_id)
        if player:
            self.players.remove(player)
        its_event = player.event_id if player else ""
        return api.EraseResponse(revocation=revocation, had_account=player is not None, event_id=its_event)

    def save_webhook(self, webhook: Webhook, maker: Identity) -> Webhook:
        self._require_valid(maker)
        return self.webhooks.save(webhook, self._issued.note(maker), self._clock())

    def _new_id(self) -> str:
        return ids.token_id(self._random_bytes(ids.ID_BYTES))

    def _new_token(self, request: IssueTokenRequest, token_id: str, issuer: Identity | None) -> Identity:
        who = identity_for(request, token_id, now_ms := self._clock())
        if (issued_ms := self._order_ms()) != now_ms:
            who = replace(who, issued_ms=issued_ms, renewed_ms=now_ms)
        if not issuer:
            return who
        self._require_valid(issuer)
        if not issuer.has_every_right and self._issued.count_by_event[who.event_id] >= MOST_TOKENS_OF_AN_EVENT:
            most = f"{MOST_TOKENS_OF_AN_EVENT:,}"
            raise LimitError(f"The event has {most} tokens on record; only an operator can issue more.", "TOKEN_LIMIT")
        who = within_rights(issuer, who)
        self.note(issuer)
        return who

    def _require_valid(self, who: Identity) -> None:
        """A gateway may be a moment behind, and what was made in that moment would outlast the revocation."""
        if who.role not in ROLE_NAMES:
            raise InputError("The call needs the claims of a token, with its role.")
        if self.revoked.ends(who):
            raise UnauthenticatedError("The token has been revoked.", "TOKEN_REVOKED")

    def _require_on_record(self, named: Revocation) -> None:
        """Revoking a mistyped id would seem to succeed, and leave the real token working."""
        if named.token_id and not self._issued.get(named.token_id):
            missing = f"No token with the id {named.token_id}"
        elif named.player_id and not self._knows_player(named.player_id, named.event_id):
            missing = f"No token of the player {named.player_id}{named.event_id and f' for the event {named.event_id}'}"
        else:
            return
        raise NotFoundError(
            f"{missing} is on record, so nothing has changed. A token from rentier 0.1.0 or from an outside issuer is "
            "on record only once it has been used. To end such a token, give `rentier revoke` the token itself, "
            "or the id and --force.",
            "NOT_ON_RECORD",
        )

    def _knows_player(self, player_id: str, event_id: str) -> bool:
        """An earlier revocation counts, so that an erasure can be repeated."""
        account = self.players.get(player_id)
        return (
            (account is not None and event_id in ("", account.event_id))
            or any(self.revoked.get(("", player_id, each)) for each in ("", event_id))
            or any(self._issued.find(player_id=player_id, event_id=event_id))
        )

    def _save(self, revocation: Revocation) -> Revocation:
        self._store.put(AccountRecord(revocation=revocation))
        self.revoked.add(revocation)
        self._last_ms = revocation.made_ms
        self.revocation_added.set()
        self.revocation_added = asyncio.Event()
        return revocation

    def _account_named(self, who: Identity) -> Player:
        found = self.players.named(who.event_id, who.name)
        if len(found) > 1:
            raise ConflictError(f"Several players are called {who.name}; name one by id.", "NAME_AMBIGUOUS")
        if found:
            return found[0]
        player_id = ids.account_id(self._random_bytes(ids.ID_BYTES))
        player = Player(player_id=player_id, name=who.name, event_id=who.event_id, created_ms=self._clock())
        return self.players.add(player)

    def _order_ms(self) -> int:
        """The time, but never earlier than a token or a revocation that is stored."""
        self._last_ms = max(self._clock(), self._last_ms)
        return self._last_ms
