"""The parts of a runner, with no server."""

import asyncio
from pathlib import Path

import pytest

from rentier.runner.ladder.build_cache import BuildCache
from rentier.runner.ladder.building import Build
from rentier.runner.ladder.private_folder import private_folder
from rentier.runner.ladder.run import Run, RunnerFault
from rentier.runner.sandbox.launch import Layout
from rentier.runner.watchdog.messages import Instructions
from tests.programs.traces import python, usual_view

SPIN = "import os, signal, time\ndef spin(s):\n  while time.process_time() < s: pass\n"


async def failures_of(command, layout=None, **limits):
    layout = (layout or Layout())._asdict()
    async with Run(0) as run:
        reports = run.reports(Instructions(command, {}, 256 << 20, usual_view()._asdict(), layout, **limits))
        return [report.failure async for report in reports if report.failure]


@pytest.mark.long
@pytest.mark.parametrize("waits", ["", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)"])
async def test_children_that_have_ended_count_towards_processor_time(waits):
    code = f"{SPIN}{waits}\nfor _ in range(5):\n  if not os.fork(): spin(0.3); os._exit(0)\n"
    code += "  try: os.wait()\n  except OSError: pass"
    assert await failures_of(python(code), cpu_s=0.5) == ["cpu"]


@pytest.mark.long
async def test_restarts_share_the_processor_time_and_none_follows_its_end():
    assert await failures_of(python(f"{SPIN}spin(0.6); os._exit(1)"), cpu_s=0.9) == ["crash", "cpu"]


@pytest.mark.long
async def test_a_build_that_only_waits_is_ended():
    assert await failures_of(["/bin/sleep", "60"], cpu_s=1, wall_s=0.2) == ["cpu"]


@pytest.mark.long
async def test_a_sandbox_that_cannot_be_made_is_no_failure_of_the_program(tmp_path):
    with pytest.raises(RunnerFault, match="could not be started"):
        await failures_of(["/bin/true"], Layout({"/bot": str(tmp_path / "gone")}, "/bot"))


async def test_the_cache_builds_once_and_drops_what_was_used_longest_ago(tmp_path):
    cache, built = BuildCache(tmp_path, most_bytes=25), []

    async def use(name, failure=""):
        async def build_in(folder):
            built.append(name)
            (folder / name).touch()
            await asyncio.sleep(0)
            return Build(folder, size_bytes=10, failure=failure)

        async with cache.using(name.encode(), build_in) as build:
            assert failure or (build.folder / name).exists()

    await asyncio.gather(use("a"), use("a"))
    for name in "bac":
        await use(name)
    await use("d", "does not build")
    assert built == list("abcd")
    assert sorted(path.name for path in tmp_path.glob("*/*")) == ["a", "c"]


def test_a_runner_removes_the_folders_of_dead_runners_only(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path(tmp_path, "rentier-runner-dead/code").mkdir(parents=True)
    with private_folder() as one, private_folder() as other:
        assert set(tmp_path.iterdir()) == {one, other}
        assert one.stat().st_mode & 0o777 == 0o700
    assert not list(tmp_path.iterdir())
