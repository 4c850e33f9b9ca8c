import random
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest

from rentier.v1.ladder_pb2 import LADDER_PHASE_FINISHED, VERSION_STATE_ACCEPTED
from tests.backup.moving import backed_up, restored
from tests.support.command import answer
from tests.support.gateway import Caller, serving
from tests.support.hosting import until
from tests.support.ladder import FakeRunner, ServedLadder, bot_file, code_of, submit


def zip_of_three_parts():
    with ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr("bot.py", bot_file())
        archive.writestr("weights", random.Random(0).randbytes(600_000))
    return content.getvalue()


@pytest.mark.long
async def test_a_ladder_in_play_goes_on_to_its_seal_after_a_restore_into_other_partitions(tmp_path):
    async with serving(tmp_path / "old") as server:
        roster = [{"name": "cy", "roster_id": "007"}]
        ladder, runner = await ServedLadder.made(server, roster, open_to_code=True, final_rounds=1), FakeRunner(server)
        ann, bob = await ladder.entrant("ann", with_a_bot=True), await ladder.entrant("bob")
        await runner.run()
        in_play = await runner.take()
        games = await runner.play(in_play)
        untried = (await (await submit(bob, zip_of_three_parts(), "bot.zip"))).version
        [tried] = (await ann.list_versions()).versions
        trial, entries = await ann.get_version(version=tried.version), await ladder.entries()
        path = await backed_up(tmp_path / "old")

    assert (await restored(path, tmp_path / "new", partitions=3)).damaged == []
    async with serving(tmp_path / "new") as server:
        director, ann, bob = (Caller(server.channel, each.token) for each in (ladder.director, ann, bob))
        ladder, runner = ServedLadder(server, ladder.id, ladder.code, director), FakeRunner(server)
        assert (await ladder.entries())[: len(entries)] == entries
        assert trial.outputs
        assert (await ann.get_version(version=tried.version)).outputs == trial.outputs
        assert sha256(await code_of(bob, untried.version)).digest() == untried.code_hash
        assert (await director.get_roster(ladder_id=ladder.id)).entrants[0].row.roster_id == "007"

        await runner.finish(in_play, games)
        await runner.run()
        assert (await bob.get_version(version=untried.version)).version.state == VERSION_STATE_ACCEPTED
        await ladder.entrant("dee")
        await ladder.act(deadline_ms=1)
        await runner.run()

        async def is_over():
            return (await ann.get_ladder()).ladder.phase == LADDER_PHASE_FINISHED

        await until(is_over)
        assert sorted(line.name for line in (await ann.get_ladder_standings()).standings) == ["ann", "bob"]
        records = await ladder.records()
        assert [each.match_ended.void_reason for each in records if each.HasField("match_ended")] == [""] * 5
    assert answer("audit", ladder.id, "--data", tmp_path / "new")["ok"]
