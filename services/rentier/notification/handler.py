"""Runs the webhooks of one partition, each in a task of its own, so none waits for another's receiver."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from google.protobuf.message import DecodeError

from rentier.notification.cursors import Places
from rentier.notification.sender import SenderContext, WebhookSender
from rentier.platform.log import ACCOUNTS, EntryBatch, Log, partitions_of, scan
from rentier.platform.peers import Accounts
from rentier.platform.retry import Retry
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.reading import UnreadableRecordError
from rentier.v1.account_service_pb2 import FindWebhooksRequest
from rentier.v1.notification_service_pb2 import DeliveryRecord
from rentier.v1.webhook_pb2 import Deliveries, Webhook

# A rush of registrations, or of notices, is handled in a few queries.
ACCOUNTS_GAP_S = 0.25
_NOTICES_GAP_S = 0.02
_T = TypeVar("_T")
_logger = logging.getLogger(__name__)


class DeliveryHandler:
    def __init__(self, lease: PartitionLease, context: SenderContext, accounts: Accounts) -> None:
        self._lease, self._context, self._accounts = lease, context, accounts
        self._records: dict[str, DeliveryRecord] = {}
        self._unsaved: set[str] = set()
        self._senders: dict[str, tuple[WebhookSender, asyncio.Task[None]]] = {}
        self._by_filter: dict[tuple[str, str], list[WebhookSender]] = {}
        self._front: Places | None = None
        self._accounts_changed, self._has_senders = asyncio.Event(), asyncio.Event()

    async def restore(self, log: Log) -> None:
        partition = self._lease.partition
        async for batch in scan(log, partition, 0, await log.end(partition)):
            for offset, webhook_id, value in batch.entries:
                self._records.pop(webhook_id, None)
                try:
                    self._records.update({webhook_id: DeliveryRecord.FromString(value)} if value else {})
                except DecodeError:
                    UnreadableRecordError(partition, offset, webhook_id).report()  # the webhook begins again
        # Where nobody has an account, the account service need not even run.
        if any((await log.ends(partitions_of(log, ACCOUNTS))).values()):
            self._accounts_changed.set()
        self._lease.spawn(self._follow_subscriptions())
        self._lease.spawn(self._follow_notices())

    def react(self, batch: EntryBatch) -> None:
        if batch.entries:
            self._accounts_changed.set()

    def work(self) -> bool:
        while self._unsaved:
            record = self._records.get(webhook_id := self._unsaved.pop())
            self._lease.add(webhook_id, record.SerializeToString() if record else b"")
        return False

    async def deliveries_of(self, webhook_id: str) -> Deliveries:
        self.work()
        shown = Deliveries()
        shown.CopyFrom(self._records.get(webhook_id, DeliveryRecord()).deliveries)
        await self._lease.durable()
        return shown

    def _save(self, webhook_id: str) -> None:
        self._unsaved.add(webhook_id)
        self._lease.wake()

    async def _follow_subscriptions(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            while True:
                await self._accounts_changed.wait()
                self._accounts_changed.clear()
                found = await _with_retries(partial(self._accounts.find_webhooks, FindWebhooksRequest()))
                self._serve({w.webhook_id: w for w in found.webhooks if self._lease.owns(w.webhook_id)}, tasks)
                await asyncio.sleep(ACCOUNTS_GAP_S)

    def _serve(self, webhooks: dict[str, Webhook], tasks: asyncio.TaskGroup) -> None:
        for id_, record in list(self._records.items()):
            if id_ not in webhooks or webhooks[id_].created_ms != record.created_ms:
                self._forget(id_)
        for id_, (sender, _) in self._senders.items():
            sender.last_until(webhooks[id_].expires_ms)
        for id_ in webhooks.keys() - self._senders.keys():
            webhook = Webhook.FromString(webhooks[id_].SerializeToString())  # or it would keep the whole list alive
            record = self._records.setdefault(id_, DeliveryRecord(created_ms=webhook.created_ms, cursor=webhook.cursor))
            sender = WebhookSender(self._context, webhook, record, partial(self._save, id_))
            self._senders[id_] = sender, tasks.create_task(sender.run())
            if self._front is not None:
                sender.wake(self._front)
        self._by_filter = defaultdict(list)
        for sender, _ in self._senders.values():
            self._by_filter[sender.webhook.event_id, sender.webhook.player_id].append(sender)
        (self._has_senders.set if self._senders else self._has_senders.clear)()

    def _forget(self, webhook_id: str) -> None:
        if webhook_id in self._senders:
            self._senders.pop(webhook_id)[1].cancel()
        del self._records[webhook_id]
        self._save(webhook_id)

    async def _follow_notices(self) -> None:
        inboxes = self._context.inboxes
        while await self._has_senders.wait():
            if self._front is None:
                self._front, concerned = await _with_retries(inboxes.present), None
            else:
                self._front, concerned = await _with_retries(partial(inboxes.next_changes, self._front))
            for sender in self._senders_for(concerned):
                sender.wake(self._front)
            await asyncio.sleep(_NOTICES_GAP_S)

    def _senders_for(self, concerned: set[tuple[str, str]] | None) -> Iterable[WebhookSender]:
        if concerned is None:
            return [sender for sender, _ in self._senders.values()]
        keys = {(e, p) for event_id, player_id in concerned for e in (event_id, "") for p in (player_id, "")}
        return [sender for key in keys for sender in self._by_filter.get(key, ())]


async def _with_retries(ask: Callable[[], Awaitable[_T]]) -> _T:
    """Deliveries to the webhooks that are already known continue meanwhile."""
    return await Retry(0.1, 5, warn=partial(_logger.warning, "Webhooks are held up: %s")).call(ask)
