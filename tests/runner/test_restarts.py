"""Servers and runners that are killed, or that can make no sandbox."""

import shutil
import signal
from collections import Counter
from contextlib import closing, contextmanager

import pytest

from tests.client.hosts import HostProcess
from tests.programs.traces import running
from tests.runner.ladders import Ladder, bot, until
from tests.support.command import rentier, start

pytestmark = pytest.mark.long


@contextmanager
def runner_of(host, *options, **env):
    with start("runner", "--server", host.address, "--data", host.folder, *options, env=env) as runner:
        try:
            yield
        finally:
            runner.terminate()
            runner.communicate()


def test_a_server_that_is_killed_in_a_match_loses_nothing_and_counts_nothing_twice(tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    with closing(HostProcess(tmp_path / "data", env={"TMPDIR": str(temporary)})) as host:
        ladder, program = Ladder(host, tmp_path, table_size=2, cores=1), f"/bot/{tmp_path.name[-40:]}.py"
        assert not running(program)
        ladder.accept(ladder.submit("ann", {program.removeprefix("/bot/"): bot("time.sleep(0.1)")}))
        ladder.direct(paused=False)
        before = list(until(ladder.matches))
        until(lambda: running(program))
        late = ladder.submit("bob", bot())
        host.kill()
        until(lambda: not running(program))
        [abandoned] = temporary.iterdir()
        host.start()
        ladder.accept(late)
        until(lambda: len(ladder.matches()) > len(before))
        ladder.rest()
        matches, ended = ladder.matches(), ladder.facts("match_ended")
        assert list(matches)[-len(before) :] == before
        assert set(Counter(each.number for each in ended).values()) == {1}
        assert any(each.void_reason for each in ended)
        assert not any(each.failures for each in ended)
        assert ladder.summary().ladder.games == 2 * len(matches)
        assert not abandoned.exists()


def test_a_server_without_a_sandbox_says_so_and_a_runner_elsewhere_plays_across_its_restart(tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    no_bubblewrap = {"PATH": str(temporary)}
    with closing(HostProcess(tmp_path / "data", env=no_bubblewrap)) as host:
        call = "runner", "--server", host.address, "--cores", 1
        secret = {"RENTIER_SECRET_FILE": str(tmp_path / "data/keys/cluster.secret"), "TMPDIR": str(temporary)}
        assert "no bwrap" in rentier(*call, env=secret | no_bubblewrap, cwd=tmp_path).refusal()
        ladder = Ladder(host, tmp_path)
        until(lambda: "no bwrap" in ladder.summary().runner_problem)
        with start(*call, env=secret, cwd=tmp_path) as runner:
            try:
                assert "Ready." in runner.stderr.readline()
                host.kill()
                host.start()
                ladder.accept(ladder.submit("ann", bot()))
            finally:
                runner.send_signal(signal.SIGTERM)
    assert (runner.returncode, list(temporary.iterdir())) == (0, [])


def test_a_runner_with_a_wrong_gateway_or_without_node_blames_nobody(tmp_path):
    hosts = [HostProcess(tmp_path / name, env={"RENTIER_RUNNER_CORES": "0"}) for name in ("data", "other")]
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/bwrap").symlink_to(shutil.which("bwrap"))
    with closing(hosts[0]) as host, closing(hosts[1]) as other:
        ladder = Ladder(host, tmp_path, table_size=2, cores=1)
        manifest = "command = 'node -v; exec rentier bot buyer'"
        ann = ladder.submit("ann", {"rentier.toml": manifest})
        with runner_of(host, "--gateway", other.address):
            [first, *_] = until(lambda: ladder.facts("match_ended"))
            assert ("gateway" in first.void_reason, list(first.failures)) == (True, [])
        with runner_of(host):
            ladder.accept(ann)
        ladder.direct(paused=False)
        with runner_of(host, PATH=str(tmp_path / "bin")):
            until(lambda: any("has no node" in ended.void_reason for ended in ladder.facts("match_ended")))
        assert not ladder.matches()
