"""A ladder from its first submission to its seal, through the public calls."""

import asyncio
from contextlib import closing
from hashlib import sha256

import pytest

from rentier.ladder import jobs, projection
from rentier.platform.log import LADDER_PARTITION_KEY, LADDERS, owning, partition_of
from rentier.platform.log.sqlite import SqliteLog
from rentier.records.chain import check_chain
from rentier.v1 import ladder_log_pb2 as log
from rentier.v1 import ladder_pb2 as api
from rentier.v1 import ladder_service_pb2 as host
from tests.support.gateway import failure_of, serving
from tests.support.ladder import FakeRunner, ServedLadder, bot_file, submit

pytestmark = pytest.mark.long


def crash_of(job, game_id="", kind=log.FAILURE_KIND_CRASH):
    version = job.programs[0].version
    return log.ProgramFailure(version=version, game_id=game_id, seq=3, kind=kind, detail="exited with status 1")


async def until(condition):
    async with asyncio.timeout(20):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_ladder_is_played_rated_and_sealed_after_its_final(server):
    ladder, runner = await ServedLadder.made(server, final_rounds=1), FakeRunner(server)
    ann, bob = [await ladder.entrant(name, with_a_bot=True) for name in ("ann", "bob")]
    job = await runner.run(3)
    [version] = (await ann.list_versions()).versions
    assert (version.state, version.chosen) == (api.VERSION_STATE_ACCEPTED, True)
    code = (await ann.read_code(version=version.version)).content
    assert sha256(code).digest() == version.code_hash

    played = (await ann.list_matches(player_id=ann.grant.player_id)).matches[0]
    game_id = played.result.games[0].game_id
    seats = {seat.name: seat for seat in (await server.audited(game_id))[0].opening.seats}
    assert seats["ann"].bot_hash == version.code_hash
    assert (await bob.get_game(game_id=game_id)).opening.table.rotation == 1
    outputs = (await ann.get_program_output(match=played.match.number, version=version.version)).outputs
    assert [each.game_id for each in outputs] == [game.game_id for game in played.result.games]
    assert not (await ladder.director.list_events()).events
    assert not (await ladder.director.list_notices()).notices
    assert job.match_id in [
        each.tournament_id for each in (await ladder.director.list_events(with_matches=True)).events
    ]

    before = (await ann.get_ladder_standings()).standings
    assert sum(line.games for line in before) == 3 * 2 * 2
    assert all(line.low < line.rating < line.high for line in before if line.games)
    assert {each.name for each in (await ann.get_rating_history()).series} >= {"ann", "bob"}

    await ladder.act(deadline_ms=1)
    assert await failure_of(await submit(ann, bot_file("late"))) == ("FAILED_PRECONDITION", "DEADLINE_PASSED")
    assert (await runner.run()).kind == log.MATCH_KIND_FINAL

    async def is_over():
        return (await ann.get_ladder()).ladder.phase == api.LADDER_PHASE_FINISHED

    await until(is_over)
    final = await ann.get_ladder_standings()
    assert final.of_final
    assert sorted((line.name, line.games) for line in final.standings) == [("ann", 2), ("bob", 2)]
    assert (await ann.get_ladder_standings(before_final=True)).standings == before
    assert check_chain(await ladder.entries(), (await ladder.records())[0].opening.host_key)
    assert await failure_of(await submit(ann, bot_file("later"))) == ("FAILED_PRECONDITION", "OVER")


async def test_a_failed_submission_leaves_the_last_good_one_and_uses_up_the_quota(server):
    ladder, runner = await ServedLadder.made(server, submissions_per_day=3), FakeRunner(server)
    ann = await ladder.entrant("ann", with_a_bot=True)
    sent = [(await (await submit(ann, bot_file("bad")))).version.version for _ in range(2)]
    assert sent[0] == sent[1]
    job = await runner.take()
    games = await runner.play(job)
    await runner.finish(job, games, failures=[crash_of(job, games[0])])
    tried = await ann.get_version(version=sent[0], wait=True)
    assert tried.version.reason == f"The program exited with status 1, at record 3 of game {games[0]}."
    assert [each.text for each in tried.outputs] == [f"v{sent[0]} in {games[0]}\n"]
    assert [each.chosen for each in (await ann.list_versions()).versions] == [False, True]
    refusal = await failure_of(ann.direct_ladder(act={"choose": sent[0]}))
    assert refusal == ("FAILED_PRECONDITION", "NOT_ACCEPTED")

    await (await submit(ann, bot_file("better")))
    await runner.run()
    assert await failure_of(await submit(ann, bot_file("more"))) == ("RESOURCE_EXHAUSTED", "QUOTA_LIMIT")
    await ann.direct_ladder(act={"choose": sent[0] - 1})
    assert [each.version for each in (await runner.take()).programs] == [sent[0] - 1]


async def test_a_runners_failure_counts_against_nobody_and_no_result_counts_twice(server, monkeypatch):
    monkeypatch.setattr(jobs, "_TICK_S", 0.05)
    ladder, runner = await ServedLadder.made(server), FakeRunner(server)
    ann = await ladder.entrant("ann")
    await (await submit(ann, bot_file()))
    silent = await runner.take()

    async def is_void():
        return any(record.match_ended.void_reason for record in await ladder.records())

    await until(is_void)
    monkeypatch.setattr(jobs, "_MOST_SILENT_TICKS", 10_000)
    assert (await server.services.ladder.keep_job(host.KeepJobRequest(match_id=silent.match_id))).over
    await runner.finish(silent, failures=[crash_of(silent, kind=log.FAILURE_KIND_BUILD)])
    assert (await runner.run()).kind == log.MATCH_KIND_TRIAL

    job = await runner.take()
    games = await runner.play(job)
    await runner.finish(job, games, interrupted=True, failures=[crash_of(job, games[0])])
    job = await runner.take()
    games = await runner.play(job)
    await asyncio.gather(*(runner.finish(job, games, failures=[crash_of(job, games[1])]) for _ in range(2)))
    await runner.finish(await runner.take(), fault="its disk is full")
    [version] = (await ann.list_versions()).versions
    assert (version.state, version.games, version.failed_games) == (api.VERSION_STATE_ACCEPTED, 2, 1)
    [failed] = (await ann.list_matches(player_id=ann.grant.player_id, failures_only=True)).matches
    assert failed.result.failures == [crash_of(job, games[1])]


async def test_a_restart_goes_on_from_a_snapshot_and_the_records_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr(projection, "_SNAPSHOT_RECORDS", 5)
    async with serving(tmp_path) as server:
        ladder = await ServedLadder.made(server)
        await ladder.entrant("ann", with_a_bot=True)
        runner = FakeRunner(server)
        await runner.run(2)
        games = await runner.play(job := await runner.take())
        before = await ladder.director.get_ladder_standings(ladder_id=ladder.id)
    async with serving(tmp_path) as server:
        ladder.served, ladder.director = server, await server.caller("director")
        assert await ladder.director.get_ladder_standings(ladder_id=ladder.id) == before
        await FakeRunner(server).finish(job, games)
        assert (await ladder.act(cancel=True, why="Term is over.")).games == 6
        assert check_chain(await ladder.entries(), (await ladder.records())[0].opening.host_key)


async def test_a_record_that_cannot_be_read_stops_only_its_own_ladder(tmp_path):
    async with serving(tmp_path) as server:
        damaged, whole = await ServedLadder.made(server), await ServedLadder.made(server)
    with closing(SqliteLog(tmp_path / "log.sqlite")) as stored:
        async with owning(stored, partition_of(stored, LADDERS, LADDER_PARTITION_KEY)) as appender:
            await appender.append([(damaged.id, b"\xff junk")], b"")
    async with serving(tmp_path) as server:
        whole.served, whole.director = server, await server.caller("director")
        await whole.entrant("ann", with_a_bot=True)
        assert (await failure_of(whole.director.get_ladder(ladder_id=damaged.id)))[1] == "DAMAGED_LOG"
        assert [each.ladder_id for each in (await whole.director.list_ladders()).ladders] == [whole.id]
