"""A sender's waits and its parallel posts, with the product's own figures, on a clock that skips ahead."""

import asyncio
from itertools import pairwise
from types import SimpleNamespace

import pytest
from prometheus_client import REGISTRY

from rentier.notification import retries, sender
from rentier.notification.cursors import Cursors
from rentier.notification.queries import FoundNotice, NoticeBatch
from rentier.notification.sender import SenderContext, WebhookSender
from rentier.notification.webhook_client import Answer
from rentier.v1.notification_service_pb2 import DeliveryRecord, Notice
from rentier.v1.webhook_pb2 import Webhook

HOUR_S = 3600
SPAN_S = 75 * HOUR_S + 35 * 60 + 5


class SkippingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        self._now_s, self._selector.select = 0.0, self._skip

    def time(self):
        return self._now_s

    def _skip(self, wait_s):
        self._now_s += max(wait_s, 1e-5)
        return []


class Site:
    """The notices, and the receivers. `answer` is given a post's URL and id."""

    def __init__(self, loop):
        self.cursors, self.notices, self.posts, self.senders = Cursors("log", 1), [], [], []
        self.answer, self.answer_s, self.at_once, self.most_at_once = lambda url, id_: Answer(204), {}, 0, 0
        self.step_ms, self._loop = 0, loop
        self.context = SenderContext(self, self, lambda: round(loop.time() * 1000) + 10**12 + self.step_ms)

    async def read(self, wanted, after, most, as_of):
        found = [FoundNotice(0, place, each) for place, each in enumerate(self.notices)][after[0] :][:most]
        return NoticeBatch(found, [end := after[0] + len(found)], end < len(self.notices), ())

    async def post(self, url, headers, body):
        self.posts.append(SimpleNamespace(url=url, id=headers["webhook-id"], at_s=self._loop.time()))
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        await asyncio.sleep(self.answer_s.get(url, 0))
        self.at_once -= 1
        return self.answer(url, headers["webhook-id"])

    def start(self, url="a", saved=b""):
        """`saved` of the result is what a restart would find."""
        hook = SimpleNamespace(record=DeliveryRecord.FromString(saved), saved=saved)
        webhook = Webhook(webhook_id=url, url=url, secret="whsec_AAAA", expires_ms=1 << 60)
        self.senders.append(
            WebhookSender(
                self.context, webhook, hook.record, lambda: vars(hook).update(saved=hook.record.SerializeToString())
            )
        )
        hook.task, hook.deliveries = self._loop.create_task(self.senders[-1].run()), hook.record.deliveries
        self.add(0)
        return hook

    def add(self, count):
        for _ in range(count):
            self.notices.append(Notice(notice_id=str(len(self.notices)), time_ms=self.context.clock()))
        for each in self.senders:
            each.wake([len(self.notices)])

    def run_for(self, span_s):
        self._loop.run_until_complete(asyncio.sleep(span_s))

    def times_of(self, id_, url="a"):
        return [post.at_s for post in self.posts if (post.id, post.url) == (id_, url)]


@pytest.fixture(autouse=True)
def _short_pauses():
    """Replaces the folder's fixture, so that the pauses are the real ones."""


@pytest.fixture
def site(monkeypatch):
    with asyncio.Runner(loop_factory=SkippingLoop) as runner:
        loop = runner.get_loop()
        monkeypatch.setattr(retries, "steady_clock", lambda: round(loop.time() * 1000))
        yield Site(loop)


def test_a_notice_is_tried_for_over_three_days_with_waits_that_double_and_differ(site):
    site.answer, hooks = lambda url, id_: Answer(500), [site.start(url) for url in "ab"]
    given_up = REGISTRY.get_sample_value("rentier_webhook_notices_given_up_total")
    site.add(1)
    site.run_for(10 * 24 * HOUR_S)
    times = site.times_of("0")
    waits = [later - earlier for earlier, later in pairwise(times)]
    assert 5 <= waits[0] <= 6.01
    assert all(later >= min(1.6 * earlier, 24 * HOUR_S) for earlier, later in pairwise(waits))
    assert max(waits) <= 1.2 * 24 * HOUR_S
    assert times[-2] < SPAN_S <= times[-1]
    assert all(abs(a - b) > 0.002 for a, b in zip(times[2:], site.times_of("0", "b")[2:], strict=False))
    assert [(hook.deliveries.given_up, len(hook.record.retries)) for hook in hooks] == [(1, 0)] * 2
    assert REGISTRY.get_sample_value("rentier_webhook_notices_given_up_total") == given_up + 2


def test_a_slow_receiver_gets_eight_posts_at_once(site):
    site.answer_s["a"], hook = 10, site.start()
    site.add(24)
    site.run_for(31)
    assert (hook.deliveries.delivered, site.most_at_once) == (24, 8)


def test_slow_receivers_are_bounded_together_and_hold_up_no_other(site, monkeypatch):
    monkeypatch.setattr(sender, "MOST_EXTRA_POSTS", 10)
    site.answer_s = dict.fromkeys("bcdef", 29)
    *_, quick = [site.start(url) for url in "bcdefa"]
    site.add(20)
    site.run_for(1)
    assert (quick.deliveries.delivered, site.most_at_once) == (20, 6 + 10)


def test_a_notice_that_is_refused_does_not_hold_up_the_later_ones(site):
    site.answer, hook = lambda url, id_: Answer(400 if id_ == "0" else 204), site.start()
    site.add(20)
    site.run_for(2)
    assert (hook.deliveries.delivered, len(hook.record.retries)) == (19, 1)
    assert REGISTRY.get_sample_value("rentier_webhook_retries") == 1


@pytest.mark.parametrize(("asked_s", "wait_s"), [(2, 2), (600, 600), (0, 1), (10**9, 24 * HOUR_S)])
def test_retry_after_holds_back_every_notice_of_the_webhook(site, asked_s, wait_s):
    site.answer, hook = lambda url, id_: Answer(429, asked_s * 1000), site.start()
    site.add(1)
    site.run_for(0.1)
    site.answer = lambda url, id_: Answer(204)
    site.add(1)
    site.run_for(wait_s - 0.2)
    assert len(site.posts) == 1
    site.run_for(wait_s * 0.2 + 0.2)
    assert hook.deliveries.delivered == 2


@pytest.mark.parametrize("asked_ms", [None, 1000 * HOUR_S])
@pytest.mark.parametrize("step_ms", [0, -(10**9)])
def test_a_restart_keeps_the_wait_and_a_clock_set_back_at_most_repeats_it(site, asked_ms, step_ms):
    site.answer, hook = lambda url, id_: Answer(503, asked_ms), site.start()
    site.add(1)
    site.run_for(HOUR_S / 2)
    hook.task.cancel()
    left_s = (hook.deliveries.next_try_ms - site.context.clock()) / 1000
    whole_s = (hook.deliveries.next_try_ms - hook.deliveries.last_try_ms) / 1000
    site.answer, site.step_ms = lambda url, id_: Answer(204), step_ms
    hook = site.start(saved=hook.saved)
    site.run_for((whole_s if step_ms else left_s) - 1)
    assert hook.deliveries.delivered == 0
    site.run_for(2)
    assert hook.deliveries.delivered == 1


def test_a_receiver_that_is_down_is_spared_and_gets_its_whole_backlog_soon_after_it_returns(site):
    site.answer, hook = lambda url, id_: Answer(502), site.start()
    site.add(100)
    site.run_for(20 * HOUR_S)
    assert len(site.posts) <= 8 + 10 + 20 * 12
    assert len(hook.record.retries) <= retries.MOST_RETRIES
    assert REGISTRY.get_sample_value("rentier_webhooks", {"state": "failing"}) == 1
    site.answer = lambda url, id_: Answer(204)
    site.run_for(6 * 60 + 1)
    assert (hook.deliveries.delivered, hook.deliveries.given_up, hook.deliveries.next_try_ms) == (100, 0, 0)


def test_the_backlog_of_a_dead_receiver_is_given_up_as_it_grows_old(site):
    site.answer, hook = lambda url, id_: Answer(500), site.start()
    site.add(100)
    site.run_for(SPAN_S - 1)
    assert hook.deliveries.given_up == 0
    site.run_for(5 * 24 * HOUR_S)
    site.answer = lambda url, id_: Answer(204)
    site.add(1)
    site.run_for(1)
    assert (hook.deliveries.given_up, hook.deliveries.delivered) == (100, 1)
