"""Games at a real server whose wall clock is set while they run."""

import asyncio

import pytest

from rentier.platform.clock import steady_clock, system_clock
from rentier.v1.game_pb2 import CAUSE_TIMEOUT
from tests.support.gateway import PATIENT, serving
from tests.support.wall_clock import HOUR_MS, MINUTE_MS

pytestmark = pytest.mark.long
CLOCK = {"decision_ms": MINUTE_MS, "bank_ms": 1000, "no_show_ms": HOUR_MS}
SLACK_MS = 20_000  # for a busy machine


async def fresh_prompt(player, game_id):
    await asyncio.sleep(0.6)  # for a gateway's next poll
    return await (await player.sit(event_id=game_id)).prompt()


async def timeouts(server, game_id):
    return [
        lapse for record in await server.records(game_id) for lapse in record.lapses if lapse.cause == CAUSE_TIMEOUT
    ]


def assert_has_its_time(prompt, most_ms=MINUTE_MS):
    assert MINUTE_MS - SLACK_MS < prompt.time_left_ms <= most_ms + 1000
    for deadline_ms in (prompt.deadline_ms, prompt.position.waiting.deadline_ms):
        assert abs(deadline_ms - system_clock() - prompt.time_left_ms) < SLACK_MS
    assert abs(prompt.position.time_up_ms - system_clock() - 5 * MINUTE_MS) < SLACK_MS


async def test_a_step_and_its_undoing_leave_a_player_their_time_and_the_game_its_limit(tmp_path, time, step_ms):
    async with serving(tmp_path) as server:
        game_id, ann = await server.table("ann", bots=["buyer"], clock=CLOCK, options=["minutes=5"], max_rounds=2)
        await fresh_prompt(ann, game_id)
        for each_ms in (step_ms, -step_ms):
            time.step(each_ms)
            assert_has_its_time(prompt := await fresh_prompt(ann, game_id))
            seen = await ann.get_game(game_id=game_id)
            assert abs(seen.position.waiting.deadline_ms - prompt.deadline_ms) < SLACK_MS
        await (await ann.sit(event_id=game_id)).play(lambda prompt: prompt.default_command)
        records = await server.audited(game_id)
    assert not any(record.lapses or record.command.HasField("time_up") for record in records)


async def test_so_does_a_step_across_a_restart(tmp_path, time, step_ms):
    async with serving(tmp_path) as server:
        game_id, ann = await server.table("ann", bots=["buyer"], clock=CLOCK, options=["minutes=5"])
        await fresh_prompt(ann, game_id)
    time.step(step_ms)
    async with serving(tmp_path) as server:
        ann.channel = server.channel
        # A step forward looks like a long outage, after which a player has longer to connect again.
        assert_has_its_time(await fresh_prompt(ann, game_id), 150_000 if step_ms > 0 else MINUTE_MS)


async def test_a_deadline_falls_after_a_step_back(tmp_path, time):
    async with serving(tmp_path) as server:
        began_ms = steady_clock()
        game_id, ann = await server.table("ann", bots=["buyer"], clock=CLOCK | {"decision_ms": 1000, "bank_ms": 1})
        player_stream = await ann.sit(event_id=game_id)
        await player_stream.prompt()
        time.step(-10 * MINUTE_MS)
        async with asyncio.timeout(30):
            await player_stream.prompt()
        assert await timeouts(server, game_id)
        assert steady_clock() - began_ms >= 1000


async def test_a_notice_gives_its_deadline_by_the_wall_clock(tmp_path, time):
    async with serving(tmp_path) as server:
        game_id, ann, bob = await server.table("ann", "bob", clock=PATIENT)
        player_streams = [await player.sit(event_id=game_id) for player in (ann, bob)]
        await asyncio.sleep(0.6)
        time.step(-14 * HOUR_MS)
        playing = [
            asyncio.create_task(each.play(lambda prompt: prompt.default_command, lambda x: x.position.round == 3))
            for each in player_streams
        ]
        await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
        notices = (await (await server.caller("director")).list_notices(filter={"kinds": ["your_turn"]})).notices
        for task in playing:
            task.cancel()
    assert abs(notices[-1].time_ms - system_clock()) < 5 * MINUTE_MS
    assert 0 < notices[-1].deadline_ms - system_clock() < HOUR_MS
