import asyncio
from types import SimpleNamespace

import pytest

from rentier.tools.load import measuring, pace
from rentier.tools.load.delays import Delays
from rentier.tools.load.run import LoadGame, LoadRun
from rentier.v1.play_pb2 import Prompt


@pytest.fixture
def clock(monkeypatch):
    """Time passes only when a test says so."""
    clock = SimpleNamespace(now=100.0)

    async def sleep(seconds):
        until = clock.now + seconds
        while clock.now < until:  # noqa: ASYNC110
            await asyncio.sleep(0)

    async def go_to(moment):
        for now in (clock.now, clock.now, moment, moment):  # each task has its turn before and after
            clock.now = now
            await asyncio.sleep(0)

    clock.go_to = go_to
    for module in (pace, measuring):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
        monkeypatch.setattr(module, "asyncio", SimpleNamespace(sleep=sleep, create_task=asyncio.create_task))
    return clock


def test_percentiles_are_at_most_a_hundredth_too_high():
    delays = Delays()
    assert delays.percentile_ms(50) is None
    for ms in range(1000, 0, -1):
        delays.add(ms / 1000)
    for percent, ms in ((50, 500), (99, 990), (100, 1000)):
        assert ms <= delays.percentile_ms(percent) <= 1.0101 * ms


async def test_prompts_wait_until_their_move_is_due(clock):
    run, sent = LoadRun(), []
    for number in range(10):
        run.pace.offer(lambda prompt, due: sent.append((prompt.id, due)), Prompt(id=number))
    async with measuring.playing(run, 4):
        await clock.go_to(100.6)
    assert sent == [(0, 100), (1, 100.25), (2, 100.5)]


async def test_a_move_that_a_stall_holds_up_keeps_the_time_when_it_was_due(clock):
    run, dues = LoadRun(), []
    async with measuring.playing(run, 4):
        await clock.go_to(105)
        for _ in range(3):
            run.pace.offer(lambda prompt, due: dues.append(due), Prompt())
        await clock.go_to(106)
    assert dues == [100, 100.25, 100.5]


async def test_moves_that_could_never_be_sent_count_as_slow(clock):
    run = LoadRun()
    async with measuring.playing(run, 4):
        await clock.go_to(102)  # the warm-up
        span = asyncio.create_task(measuring.measure(run, 10))
        await clock.go_to(112)
        assert (await span).owed == 40
    assert run.counts.delays.percentile_ms(100) == pytest.approx(10_000, rel=0.011)


async def test_measuring_can_be_ended_early_and_a_pause_counts_only_inside_it(clock):
    run = LoadRun(games={"stalled": LoadGame(moved_at=90), "not begun": LoadGame()})
    run.counts.note_pause(50, 90)
    span = asyncio.create_task(measuring.measure(run, 1000))
    await clock.go_to(102)
    run.enough.set()
    await clock.go_to(103)
    assert (await span).seconds == run.counts.longest_pause_s == 3
    run.counts.note_pause(102, 200)
    assert run.counts.longest_pause_s == 3
