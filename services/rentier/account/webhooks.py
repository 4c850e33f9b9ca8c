"""Keeps the webhook subscriptions. Each ends with the token that made it."""

from collections.abc import Iterable

from rentier.account.issued import IssuedTokens
from rentier.account.revoking import RevocationPlan
from rentier.account.store import AccountStore
from rentier.errors import InputError, LimitError
from rentier.platform.tokens import Identity, ids
from rentier.platform.tokens.revoked import RevocationSet
from rentier.platform.tokens.terms import LONGEST_LIFE_S
from rentier.v1.account_service_pb2 import AccountRecord, Revocation
from rentier.v1.webhook_pb2 import Webhook

MOST_PER_OWNER = 10


class Webhooks:
    def __init__(self, store: AccountStore, stored: Iterable[Webhook], issued: IssuedTokens, now_ms: int) -> None:
        self._store = store
        self._by_id = {webhook.webhook_id: webhook for webhook in stored}
        self._by_owner: dict[str, set[str]] = {}
        # Their tokens do not work. They are kept, since the secret may have been changed by mistake.
        self._of_another_secret: set[str] = set()
        for webhook in list(self._by_id.values()):
            if issued.is_of_another_secret(issued.issuance_of(webhook.token_id)):
                self._of_another_secret.add(webhook.webhook_id)
            self._by_owner.setdefault(webhook.owner, set()).add(webhook.webhook_id)
            if not webhook.expires_ms:  # its token is not known, but none lasts longer than this
                webhook.expires_ms = now_ms + LONGEST_LIFE_S * 1000
                self._put(webhook)

    def of(self, owner: str) -> list[Webhook]:
        """The owner's webhooks, or everybody's if `owner` is empty."""
        found = (self._by_id[id_] for id_ in (self._by_owner.get(owner, ()) if owner else self._by_id))
        return sorted(found, key=lambda webhook: (webhook.created_ms, webhook.webhook_id))

    def in_force(self, owner: str) -> list[Webhook]:
        return [webhook for webhook in self.of(owner) if webhook.webhook_id not in self._of_another_secret]

    def save(self, webhook: Webhook, maker: Identity, now_ms: int) -> Webhook:
        if not webhook.webhook_id or not webhook.owner:
            raise InputError("A webhook needs an id and an owner.")
        self.drop_expired(now_ms, webhook.owner)
        for webhook_id in sorted(self._of_another_secret & self._by_owner.get(webhook.owner, set())):
            self.drop(webhook_id)
        known = self._by_id.get(webhook.webhook_id)
        if not known and len(self.of(webhook.owner)) >= MOST_PER_OWNER:
            raise LimitError(f"Nobody may have more than {MOST_PER_OWNER} webhooks.", "WEBHOOK_LIMIT")
        if not (known and known.token_id and known.expires_ms >= maker.expires_ms):
            saved = Webhook.FromString((known or webhook).SerializeToString())  # a copy, which the caller cannot change
            saved.token_id, saved.expires_ms = maker.token_id, maker.expires_ms
            self._put(saved)
        return self._by_id[webhook.webhook_id]

    def prolong(self, who: Identity) -> None:
        for webhook in self.of(who.holder):
            if webhook.token_id in ("", who.token_id) and webhook.expires_ms < who.expires_ms:
                webhook.expires_ms = who.expires_ms
                self._put(webhook)

    def drop(self, webhook_id: str) -> None:
        if webhook := self._by_id.pop(webhook_id, None):
            self._store.delete(AccountRecord(webhook=webhook))
            self._of_another_secret.discard(webhook_id)
            self._by_owner[webhook.owner].remove(webhook_id)
            if not self._by_owner[webhook.owner]:
                del self._by_owner[webhook.owner]

    def drop_expired(self, now_ms: int, owner: str = "") -> None:
        for webhook in self.of(owner):
            if webhook.expires_ms <= now_ms:
                self.drop(webhook.webhook_id)

    def ended_by(self, plan: RevocationPlan, issued: IssuedTokens) -> list[Webhook]:
        """The webhooks of the tokens that the plan ends. A thief's webhook must not outlast the stolen token."""
        planned = RevocationSet(plan.revocations)

        def is_ended(webhook: Webhook) -> bool:
            if not webhook.token_id:
                return any(_may_be_of(webhook, revocation) for revocation in plan.revocations)
            maker = ids.split_token_id(webhook.token_id)[0] in plan.issuances and issued.get(webhook.token_id)
            return bool(maker and planned.ends(maker))

        return list(filter(is_ended, self._by_id.values()))

    def _put(self, webhook: Webhook) -> None:
        self._store.put(AccountRecord(webhook=webhook))
        self._by_id[webhook.webhook_id] = webhook
        self._by_owner.setdefault(webhook.owner, set()).add(webhook.webhook_id)


def _may_be_of(webhook: Webhook, revocation: Revocation) -> bool:
    """For a webhook that names only its owner, which is an `Identity.holder`."""
    event_id, of_a_player, id_ = webhook.owner.rpartition("/")
    if of_a_player:
        return (revocation.untraced or id_ == revocation.player_id) and revocation.event_id in ("", event_id)
    is_theirs = bool(revocation.token_id) and revocation.token_id in (id_, ids.issuer_of(id_))
    return is_theirs and revocation.event_id in ("", webhook.event_id)
