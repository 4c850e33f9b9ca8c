"""Sends one webhook's notices, one at a time and in order. Its backlog stays in the tables."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from rentier.errors import InputError, StorageError
from rentier.notification.cursors import Places
from rentier.notification.done_ranges import without_done
from rentier.notification.inboxes import Inboxes
from rentier.notification.signing import body_of, headers_of
from rentier.notification.webhook_client import UndeliveredError, WebhookClient
from rentier.platform.clock import Clock
from rentier.platform.waits import wait_at_most
from rentier.v1.notification_service_pb2 import DeliveryRecord, Notice, NoticeFilter
from rentier.v1.webhook_pb2 import Webhook

FIRST_PAUSE_MS, LONGEST_PAUSE_MS = 1000, 300_000
# So many tries take a little over a day.
MOST_TRIES = 300
STALE_MS = 24 * 3600 * 1000
_BATCH = 32
_OUTAGE_PAUSE_S = 1
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class SenderContext:
    """What every sender works with."""

    inboxes: Inboxes
    webhook_client: WebhookClient
    clock: Clock


class WebhookSender:
    def __init__(
        self, context: SenderContext, webhook: Webhook, record: DeliveryRecord, save: Callable[[], None]
    ) -> None:
        """It keeps `record` up to date, and calls `save` to have that stored."""
        self.webhook = webhook
        self._context, self._record, self._deliveries, self._save = context, record, record.deliveries, save
        self._wanted = NoticeFilter(event_id=webhook.event_id, player_id=webhook.player_id, kinds=webhook.kinds)
        self._as_of: Places | None = None
        self._due, self._prolonged = asyncio.Event(), asyncio.Event()

    def last_until(self, expires_ms: int) -> None:
        if expires_ms != self.webhook.expires_ms:
            self.webhook.expires_ms = expires_ms
            self._prolonged.set()

    def wake(self, as_of: Places) -> None:
        self._as_of = as_of
        self._due.set()

    async def run(self) -> None:
        """It does nothing until it is first woken."""
        while not self._deliveries.stopped:
            await self._due.wait()
            self._due.clear()
            try:
                await self._send_a_batch()
            except StorageError:
                await asyncio.sleep(_OUTAGE_PAUSE_S)
                self._due.set()
            except InputError as error:  # its kinds or its cursor come from a newer rentier, or another log
                self._deliveries.stopped, self._deliveries.last_failure = True, str(error)

    async def _send_a_batch(self) -> None:
        inboxes, record = self._context.inboxes, self._record
        places = list(inboxes.cursors.read(record.cursor))
        batch = without_done(await inboxes.read(self._wanted, places, _BATCH, self._as_of), places, record)
        for source, place, notice in batch.found:
            if notice.notice_id not in batch.imported:
                await self._deliver(notice)
            if self._deliveries.stopped:
                return
            places[source] = place + 1
            record.cursor = inboxes.cursors.write(places)
            self._save()
        record.cursor = inboxes.cursors.write(batch.places)
        if batch.more:
            self._due.set()

    async def _deliver(self, notice: Notice) -> None:
        """Returns once it is taken or given up, or the webhook has stopped."""
        deliveries, clock = self._deliveries, self._context.clock
        wait_ms = min(deliveries.next_try_ms - clock(), _pause_ms(deliveries.failures))  # what a restart has left of it
        # Past the most tries, the fault is not one notice's. The backlog is then kept from growing for ever.
        while deliveries.failures <= MOST_TRIES or clock() - notice.time_ms < STALE_MS:
            await asyncio.sleep(wait_ms / 1000)
            await self._while_expired()
            failure = await self._try(notice)
            deliveries.last_failure, deliveries.last_try_ms = failure, clock()
            if not failure:
                deliveries.delivered += 1
                deliveries.failures = deliveries.next_try_ms = 0
                return
            self._note_failure()
            wait_ms = _pause_ms(deliveries.failures)
            if deliveries.stopped:
                return
            if deliveries.failures == MOST_TRIES:
                break
        deliveries.given_up += 1

    async def _while_expired(self) -> None:
        """An outside issuer may yet give its maker a new token, or the clock may be set right."""
        while self.webhook.expires_ms <= self._context.clock():
            self._prolonged.clear()
            await wait_at_most(LONGEST_PAUSE_MS / 1000, self._prolonged.wait())

    async def _try(self, notice: Notice) -> str:
        """Why it failed, or else empty."""
        body = body_of(notice)
        headers = headers_of(notice.notice_id, body, self.webhook.secret, self._context.clock())
        try:
            status = await self._context.webhook_client.post(self.webhook.url, headers, body)
        except UndeliveredError as error:
            return str(error)
        except Exception:  # anybody may name a receiver, and no receiver may stop the other webhooks
            _logger.exception("A post has failed in an unforeseen way.", extra={"webhook": self.webhook.webhook_id})
            return "The post has failed; the server's log says why."
        self._deliveries.stopped = status == HTTPStatus.GONE
        return "" if status // 100 == 2 else f"The receiver answered {status}."

    def _note_failure(self) -> None:
        deliveries = self._deliveries
        deliveries.failures += 1
        deliveries.next_try_ms = 0 if deliveries.stopped else deliveries.last_try_ms + _pause_ms(deliveries.failures)
        self._save()
        if deliveries.failures in (1, MOST_TRIES):
            about = {"webhook": self.webhook.webhook_id, "failures": deliveries.failures}
            _logger.info("A delivery has failed: %s", deliveries.last_failure, extra=about)


def _pause_ms(failures: int) -> int:
    return min(FIRST_PAUSE_MS << min(failures - 1, 32), LONGEST_PAUSE_MS) if failures else 0
