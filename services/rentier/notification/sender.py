"""Sends one webhook's notices in rounds of several at once. Its backlog stays in the tables."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple

from rentier.errors import InputError, StorageError
from rentier.notification import backoff
from rentier.notification.cursors import Places
from rentier.notification.done_ranges import without_done
from rentier.notification.inboxes import Inboxes
from rentier.notification.retries import Retries
from rentier.notification.signing import body_of, headers_of
from rentier.notification.webhook_client import UndeliveredError, WebhookClient
from rentier.platform import metrics
from rentier.platform.clock import Clock
from rentier.platform.waits import wait_at_most
from rentier.v1.notification_service_pb2 import DeliveryRecord, Notice, NoticeFilter
from rentier.v1.webhook_pb2 import Webhook

MOST_AT_ONCE = 8
# Each webhook can always make one post, so none waits for another. They share this many more.
MOST_EXTRA_POSTS = 256
# So many failures in a row are not one notice's fault. With a backlog, the second number takes about a day.
DOWN_FAILURES, LONG_DOWN_FAILURES = 3, 300
_BATCH = 32
_OUTAGE_PAUSE_S = 1
_logger = logging.getLogger(__name__)


@dataclass
class SenderContext:
    """What every sender works with."""

    inboxes: Inboxes
    webhook_client: WebhookClient
    clock: Clock
    extra_posts: int = 0  # under way


class _Round(NamedTuple):
    notices: list[Notice]
    places: Places  # after those that are new
    too_old: int
    has_more: bool


class _Outcome(NamedTuple):
    failure: str  # empty if it was delivered
    asked_ms: int | None = None
    is_gone: bool = False


class WebhookSender:
    def __init__(
        self, context: SenderContext, webhook: Webhook, record: DeliveryRecord, save: Callable[[], None]
    ) -> None:
        """It keeps `record` up to date, and calls `save` to have that stored."""
        self.webhook = webhook
        self._context, self._record, self._deliveries, self._save = context, record, record.deliveries, save
        self._wanted = NoticeFilter(event_id=webhook.event_id, player_id=webhook.player_id, kinds=webhook.kinds)
        self._retries = Retries(record, webhook.webhook_id, context.clock)
        self._as_of: Places | None = None
        self._woken, self._prolonged = asyncio.Event(), asyncio.Event()

    def last_until(self, expires_ms: int) -> None:
        if expires_ms != self.webhook.expires_ms:
            self.webhook.expires_ms = expires_ms
            self._prolonged.set()

    def wake(self, as_of: Places) -> None:
        self._as_of = as_of
        self._woken.set()

    async def run(self) -> None:
        """It does nothing until it is first woken."""
        await self._woken.wait()
        while not self._deliveries.stopped:
            try:
                with self._counted():
                    await self._until_something_is_due()
                    await self._send_a_round()
            except StorageError:
                await asyncio.sleep(_OUTAGE_PAUSE_S)
                self._woken.set()
            except InputError as error:  # its kinds or its cursor come from a newer rentier, or another log
                self._deliveries.stopped, self._deliveries.last_failure = True, str(error)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        gauge, retries = (
            metrics.WEBHOOKS.labels("failing" if self._deliveries.failures else "working"),
            len(self._record.retries),
        )
        gauge.inc()
        metrics.WEBHOOK_RETRIES.inc(retries)
        try:
            yield
        finally:
            gauge.dec()
            metrics.WEBHOOK_RETRIES.dec(retries)

    async def _until_something_is_due(self) -> None:
        due_in_s = self._retries.next_due_in_s
        await (self._woken.wait() if due_in_s is None else wait_at_most(due_in_s, self._woken.wait()))
        await asyncio.sleep(self._retries.pause_left_s)
        # An outside issuer may yet give its maker a new token, or the clock may be set right.
        while self.webhook.expires_ms <= self._context.clock():
            self._prolonged.clear()
            await wait_at_most(backoff.LONGEST_PAUSE_MS / 1000, self._prolonged.wait())
        self._woken.clear()

    async def _send_a_round(self) -> None:
        """The record changes only when the round is over, so a crash loses none of its notices."""
        context = self._context
        notices, places, too_old, has_more = await self._next_round()
        context.extra_posts += (extra := max(0, len(notices) - 1))
        try:
            async with asyncio.TaskGroup() as group:
                tries = [group.create_task(self._try(notice)) for notice in notices]
        finally:
            context.extra_posts -= extra
        self._record.cursor = context.inboxes.cursors.write(places)
        self._give_up(too_old)
        if notices:
            self._note(notices, [each.result() for each in tries])
        if notices or too_old:
            self._save()
        if has_more:
            self._woken.set()

    async def _next_round(self) -> _Round:
        context, failures = self._context, self._deliveries.failures
        places = list(context.inboxes.cursors.read(self._record.cursor))
        batch = without_done(
            await context.inboxes.read(self._wanted, places, _BATCH, self._as_of), places, self._record
        )
        most = 1 if failures else min(MOST_AT_ONCE, 1 + MOST_EXTRA_POSTS - context.extra_posts)
        notices, too_old = self._retries.due()[:most], 0
        most = min(most, len(notices) + self._retries.room)
        for source, place, notice in batch.found:
            if notice.notice_id in batch.imported:
                pass
            elif failures >= LONG_DOWN_FAILURES and context.clock() - notice.time_ms >= backoff.RETRY_SPAN_MS:
                too_old += 1  # or the backlog would grow for ever
            elif len(notices) < most:
                notices.append(notice)
            else:
                # With no room for another failure, an early try finds out whether the backlog can go on.
                return _Round(notices or [self._retries.least_recently_tried()], places, too_old, has_more=True)
            places[source] = place + 1
        return _Round(notices, batch.places, too_old, batch.more)

    async def _try(self, notice: Notice) -> _Outcome:
        body = body_of(notice)
        headers = headers_of(notice.notice_id, body, self.webhook.secret, self._context.clock())
        try:
            with metrics.WEBHOOK_POST_SECONDS.time():
                status, asked_ms = await self._context.webhook_client.post(self.webhook.url, headers, body)
        except UndeliveredError as error:
            return _Outcome(str(error))
        except Exception:  # anybody may name a receiver, and no receiver may stop the other webhooks
            _logger.exception("A post has failed in an unforeseen way.", extra={"webhook": self.webhook.webhook_id})
            return _Outcome("The post has failed; the server's log says why.")
        return _Outcome(
            "" if status // 100 == 2 else f"The receiver answered {status}.", asked_ms, status == HTTPStatus.GONE
        )

    def _note(self, notices: Sequence[Notice], outcomes: Sequence[_Outcome]) -> None:
        deliveries, retries = self._deliveries, self._retries
        for notice, outcome in zip(notices, outcomes, strict=True):
            metrics.WEBHOOK_POSTS.labels("failed" if outcome.failure else "delivered").inc()
            if not outcome.failure:
                retries.remove(notice)
                deliveries.delivered += 1
            elif not retries.schedule(notice, outcome.asked_ms):
                self._give_up(1)
        deliveries.last_try_ms = self._context.clock()
        if failed := [outcome for outcome in outcomes if outcome.failure]:
            self._note_failure(failed)
        else:
            if deliveries.failures >= DOWN_FAILURES:
                retries.make_all_due()
            deliveries.failures, deliveries.last_failure = 0, ""
        deliveries.next_try_ms = 0 if deliveries.stopped else retries.next_try_ms

    def _note_failure(self, failed: Sequence[_Outcome]) -> None:
        deliveries = self._deliveries
        worst = max(failed, key=lambda outcome: (outcome.is_gone, outcome.asked_ms is not None, outcome.asked_ms or 0))
        deliveries.failures += 1
        deliveries.last_failure, deliveries.stopped = worst.failure, worst.is_gone
        self._retries.pause(deliveries.failures, worst.asked_ms)
        if deliveries.failures in (1, LONG_DOWN_FAILURES):
            about = {"webhook": self.webhook.webhook_id, "failures": deliveries.failures}
            _logger.info("A delivery has failed: %s", deliveries.last_failure, extra=about)

    def _give_up(self, count: int) -> None:
        self._deliveries.given_up += count
        metrics.WEBHOOK_NOTICES_GIVEN_UP.inc(count)
