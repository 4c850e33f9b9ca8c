"""The webhooks that people have asked for."""

from collections.abc import Iterable

from rentier.account.shelf import Shelf
from rentier.errors import InputError, LimitError
from rentier.tokens.ids import issuer_of
from rentier.v1.account_service_pb2 import AccountRecord, Revocation
from rentier.v1.webhook_pb2 import Webhook

MOST_PER_OWNER = 10


class Webhooks:
    def __init__(self, shelf: Shelf, stored: Iterable[Webhook]) -> None:
        self._shelf = shelf
        self._by_id = {webhook.webhook_id: webhook for webhook in stored}

    def of(self, owner: str) -> list[Webhook]:
        """Everybody's, without an owner."""
        found = (webhook for webhook in self._by_id.values() if owner in ("", webhook.owner))
        return sorted(found, key=lambda webhook: webhook.created_ms)

    def save(self, webhook: Webhook) -> Webhook:
        if not webhook.webhook_id or not webhook.owner:
            raise InputError("A webhook needs an id and an owner.")
        if webhook.webhook_id not in self._by_id:
            if len(self.of(webhook.owner)) >= MOST_PER_OWNER:
                raise LimitError(f"Nobody may have more than {MOST_PER_OWNER} webhooks.", "WEBHOOK_LIMIT")
            self._shelf.put(record := AccountRecord(webhook=webhook))
            self._by_id[webhook.webhook_id] = record.webhook  # a copy, which the caller cannot change
        return self._by_id[webhook.webhook_id]

    def drop(self, webhook_id: str) -> None:
        if webhook := self._by_id.pop(webhook_id, None):
            self._shelf.delete(AccountRecord(webhook=webhook))

    def drop_those_of(self, revocation: Revocation) -> None:
        """Else whoever had stolen a token would go on being told."""
        for webhook in [webhook for webhook in self._by_id.values() if _belongs(webhook, revocation)]:
            self.drop(webhook.webhook_id)


def _belongs(webhook: Webhook, revocation: Revocation) -> bool:
    """An owner is an `Identity.holder`."""
    event_id, of_a_player, id_ = webhook.owner.rpartition("/")
    if of_a_player:
        return id_ == revocation.player_id and revocation.event_id in ("", event_id)
    is_theirs = bool(revocation.token_id) and revocation.token_id in (id_, issuer_of(id_))
    return is_theirs and revocation.event_id in ("", webhook.event_id)
