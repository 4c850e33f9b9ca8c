"""A ladder with real programs, on a cluster whose runner and ladder service are killed under it."""

import asyncio
import shutil
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import grpc
import psutil
import pytest

from deploy.local.child import is_alive
from deploy.local.processes import RunnerProcess
from rentier.v1.ladder_log_pb2 import MATCH_KIND_LADDER
from rentier.v1.ladder_pb2 import LADDER_PHASE_FINISHED, VERSION_STATE_ACCEPTED
from tests.cluster.rig import EVERYTHING
from tests.support.gateway import Served, channel_to
from tests.support.ladder import ServedLadder, bot_file, code_of, submit

PATIENCE_S = 180
ESTABLISHED = "01"
# Shorter than the ladder service's absence, so that a program which had to wait for it would be charged.
CLOCK = {"decision_ms": 5000}


@pytest.fixture
def runners(rig, tmp_path):
    """Their secret lies apart from the host keys, whose folder they are not told."""
    gateway, _, rest = rig.start("gateway", "ladder", f"account {EVERYTHING}").processes
    (tmp_path / "runners").mkdir()
    secret = shutil.copy(rig.folder / "keys/cluster.secret", tmp_path / "runners")
    both = [RunnerProcess(rest.address, gateway.address, secret, tmp_path / f"runners/{n}.log") for n in (1, 2)]
    try:
        for runner in both:
            runner.start()
        for runner in both:
            runner.wait_until_ready()
        yield both
    finally:
        for runner in both:
            runner.child.kill()


async def eventually(condition):
    """Its first true result. The services that it asks may be away meanwhile."""
    async with asyncio.timeout(PATIENCE_S):
        while True:
            with suppress(grpc.RpcError):
                if found := await condition():
                    return found
            await asyncio.sleep(0.1)


def is_a_connected_program(process):
    """A sandbox has a network of its own, whose connections psutil does not list."""
    own = Path(f"/proc/{process.pid}")
    if (own / "ns/net").readlink() == Path("/proc/self/ns/net").readlink():
        return False
    return any(line.split()[3] == ESTABLISHED for line in (own / "net/tcp").read_text().splitlines())


async def once_in_a_game(runner):
    """Its processes, at a moment when one is a program that has connected."""

    async def processes():
        with suppress(psutil.Error, OSError):
            found = psutil.Process(runner.child.pid).children(recursive=True)
            return found if any(map(is_a_connected_program, found)) else None

    return await eventually(processes)


def facts(records, name):
    return [getattr(record, name) for record in records if record.HasField(name)]


async def test_nothing_is_lost_doubled_or_charged_when_a_runner_and_the_ladder_service_are_killed(rig, runners):
    gateway, service, _ = rig.processes
    async with rig.services() as services, channel_to(gateway.address) as channel:
        served = Served(SimpleNamespace(address=gateway.address, services=services), channel)
        ladder = await ServedLadder.made(served, setup={"max_rounds": 5, "clock": CLOCK}, final_rounds=1)
        players = {name: await ladder.entrant(name) for name in ("ann", "bob", "cy", "dee")}

        async def send(name):
            return (await (await submit(players[name], bot_file(name)))).version

        async def has_counted_a_match():
            return (await players["ann"].get_ladder()).ladder.games

        sent = {name: await send(name) for name in ("ann", "bob")}
        await eventually(has_counted_a_match)
        orphans = await once_in_a_game(runners[0])
        psutil.Process(runners[0].child.pid).kill()
        await once_in_a_game(runners[1])
        before_the_kill = await ladder.entries()
        sent["cy"] = await send("cy")
        cut_off = asyncio.create_task(eventually(lambda: send("dee")))
        await asyncio.sleep(0.02)
        service.kill()
        service.start()
        runners[0].start()
        sent["dee"] = await cut_off

        async def has_closed():
            return (await ladder.director.get_ladder(ladder_id=ladder.id)).ladder.phase == LADDER_PHASE_FINISHED

        await eventually(lambda: ladder.act(deadline_ms=1))
        await eventually(has_closed)
        assert [each for each in orphans if is_alive(each)] == []
        for name, version in sent.items():
            [kept] = (await players[name].list_versions()).versions
            assert (kept.version, kept.state, kept.failed_games) == (version.version, VERSION_STATE_ACCEPTED, 0)
            assert sha256(await code_of(players[name], kept.version)).digest() == version.code_hash
        entries, records = await ladder.entries(), await ladder.records()
        standings = (await players["ann"].get_ladder_standings(before_final=True)).standings

    assert entries[: len(before_the_kill)] == before_the_kill
    assert rig.answer("audit", ladder.id)["ok"]
    drawn, endings = facts(records, "match_drawn"), facts(records, "match_ended")
    assert sorted(each.number for each in endings) == [each.number for each in drawn] == [*range(1, len(drawn) + 1)]
    assert "its runner fell silent" in [each.void_reason for each in endings]
    assert [failure for each in endings for failure in each.failures] == []
    rated = [game for each in endings if drawn[each.number - 1].kind == MATCH_KIND_LADDER for game in each.games]
    assert len({game.game_id for game in rated}) == len(rated)
    assert Counter({line.version: line.games for line in standings}) == Counter(v for x in rated for v in x.ranking)
