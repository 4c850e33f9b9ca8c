import asyncio
from dataclasses import dataclass
from pathlib import Path

import pytest

from rentier.platform.key_folder import read_keys
from rentier.records.keys import HostKey
from rentier.v1.ladder_log_pb2 import FAILURE_KIND_BUILD, ProgramFailure
from tests.support.gateway import serving
from tests.support.hosting import stored_streams, until
from tests.support.ladder import FakeRunner, ServedLadder, bot_file, submit


@dataclass
class PlayedLadder:
    """`running` and `finished` are the streams of its file, before its deadline and at its end."""

    id: str
    folder: Path
    key: HostKey
    running: list
    finished: list


@pytest.fixture(scope="session")
def ladder(tmp_path_factory):
    """Ann is version 2 and Bob version 3. Bob's version 4 fails to build.

    Matches 1 to 3 are the trials, 4 is void, 5 and 6 count for the ladder, and 7 is the final.
    """
    return asyncio.run(_played(tmp_path_factory.mktemp("ladder")))


async def _played(folder):
    async with serving(folder) as served:
        ladder, runner = await ServedLadder.made(served, final_rounds=1, submissions_per_day=2), FakeRunner(served)
        await ladder.entrant("Ann", with_a_bot=True)
        bob = await ladder.entrant("Bob", with_a_bot=True)
        await (await submit(bob, bot_file("broken")))
        unbuilt = ProgramFailure(version=4, kind=FAILURE_KIND_BUILD, detail="could not be built")
        await runner.finish(await runner.take(), failures=[unbuilt])
        void, first = await runner.take(), await runner.take()
        await runner.finish(void, fault="its disk was full")
        await runner.finish(first, await runner.play(first))
        await runner.run()
        running = await stored_streams(served.services, ladder.id)
        await ladder.act(deadline_ms=1, why="Time is up.")
        await runner.run()

        async def is_sealed():
            return (await ladder.records())[-1].seal

        await until(is_sealed)
        finished = await stored_streams(served.services, ladder.id)
    return PlayedLadder(ladder.id, folder, read_keys(folder / "keys").current, running, finished)
