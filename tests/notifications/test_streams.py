"""What streams ask of the notification service."""

import asyncio
import secrets
from collections import Counter
from contextlib import AsyncExitStack, aclosing

import pytest

from rentier.errors import UnavailableError
from rentier.gateway.notices import NoticeCalls
from rentier.notification import service
from rentier.platform.clock import system_clock
from rentier.platform.log import GAMES, partition_of
from rentier.platform.tokens import Identity
from rentier.v1.identity_pb2 import ROLE_PLAYER
from rentier.v1.notice_pb2 import WatchNoticesRequest
from tests.notifications.log_writer import ANN, BOB, SEATS, LogWriter, waiting
from tests.support.hosting import in_background, until


class Line:
    """Between the gateway and the service. It counts calls, and fails as many as it is told to."""

    def __init__(self, notifications):
        self.calls, self.failing, self._notifications = Counter(), Counter(), notifications

    def __getattr__(self, name):
        async def call(request):
            self.calls[name] += 1
            if self.failing[name]:
                self.failing[name] -= 1
                raise UnavailableError("The line is down.")
            return await getattr(self._notifications, name)(request)

        return call

    async def after(self, waits):
        async def has_waited(target=self.calls["await_notices"] + waits):
            return self.calls["await_notices"] >= target

        await until(has_waited)


@pytest.fixture
async def rig(log, database, monkeypatch):
    monkeypatch.setattr(service, "_WAIT_S", 0.01)
    notifications = service.NotificationService(log, database, None)
    line, log_writer = Line(notifications), LogWriter(log)
    calls = NoticeCalls(None, line, None, system_clock, secrets.token_bytes)
    await log_writer.open()
    async with in_background(calls.run(), notifications.projectors[0].run(partition_of(log, GAMES, "e-1-1").number)):
        yield calls, line, log_writer


def stream_of(calls, player_id):
    who = Identity(token_id="t", role=ROLE_PLAYER, event_id="e", player_id=player_id, issued_ms=0, expires_ms=0)
    return aclosing(calls.watch_notices(who, WatchNoticesRequest()))


async def test_idle_streams_cost_no_reads_and_a_notice_wakes_only_its_own(rig):
    calls, line, log_writer = rig
    assert not line.calls
    async with AsyncExitStack() as stack:
        ann = await stack.enter_async_context(stream_of(calls, "p1"))
        await anext(ann)
        await line.after(2)
        idle = [await stack.enter_async_context(stream_of(calls, f"idle{n}")) for n in range(100)]
        await asyncio.gather(*map(anext, idle))
        async with in_background(*map(anext, idle)):
            for seat in (BOB, ANN):
                await log_writer.moves(waiting(seat))
            assert [notice.player_id for notice in (await anext(ann)).notices] == ["p1"]
            await line.after(2)
    assert line.calls["read_notices"] <= len(idle) + 3


async def test_a_stream_sits_out_an_outage(rig):
    calls, line, log_writer = rig
    async with stream_of(calls, "p1") as stream:
        await anext(stream)
        line.failing.update(["await_notices", "read_notices"])
        await log_writer.moves(waiting(ANN))
        assert [notice.kind for notice in (await anext(stream)).notices] == ["your_turn"]


async def test_a_long_inbox_comes_in_bounded_frames_as_they_are_taken(rig):
    calls, line, log_writer = rig
    news = [{"act": {"announce": {"text": "Hello."}}}] * (service.MOST_NOTICES + 1)
    await log_writer.facts({"opening": {}}, {"entered": {"entrant": SEATS[ANN]}}, *news)
    async with stream_of(calls, "p1") as stream:
        assert len((await anext(stream)).notices) == service.MOST_NOTICES
        await line.after(2)
        assert line.calls["read_notices"] == 1
        assert len((await anext(stream)).notices) == 1
