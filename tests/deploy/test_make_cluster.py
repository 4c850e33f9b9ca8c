"""`make cluster`, as a newcomer runs it, but with a port, keys and a folder of the test's own."""

import os
import re
import shlex
import shutil
import signal
import socket
import struct
import subprocess
from contextlib import contextmanager

import httpx
import psutil
import pytest

from deploy.health import is_serving
from deploy.local.child import is_alive
from deploy.local.compose_cluster import COMPOSE_FILE
from deploy.local.kafka import broker_answers
from deploy.local.ports import HOST, free_port
from tests.deploy.trial import assert_a_submission_passes_its_trial
from tests.support.command import ENVIRONMENT, ROOT, answer, rentier

pytestmark = pytest.mark.cluster

# A request that brokers and controllers both answer: version 1, for any resource, user, host and operation.
DESCRIBE_ACLS = struct.pack(">ihhihbhbhhbb", 20, 29, 1, 1, -1, 1, -1, 1, -1, -1, 1, 1)


class Make:
    def __init__(self, folder):
        self.folder = folder / "the cluster"
        self.port, self.gateway_port = free_port(), free_port()
        self.address = f"{HOST}:{self.port}"
        self.env = {"RENTIER_KEYS": str(folder / "keys")}

    @contextmanager
    def cluster(self, *more):
        ports = f"--port={self.port}", f"--gateway-port={self.gateway_port}"
        options = shlex.join([*ports, f"--folder={self.folder}", *more])
        with subprocess.Popen(
            ["make", "--silent", "--no-print-directory", "cluster", f"OPTIONS={options}"],
            cwd=ROOT,
            env=ENVIRONMENT | self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        ) as make:
            try:
                yield make
            finally:
                make.terminate()
                make.stdout.read()

    def refusal(self, *options):
        with self.cluster(*options) as make:
            [sentence] = [line for line in make.stdout.read().splitlines() if not line.startswith("make")]
            assert make.wait() != 0
        return sentence

    def ask(self, *arguments):
        return answer(*arguments, "--server", self.address, env=self.env, cwd=ROOT)


@pytest.fixture
def make(tmp_path):
    make = Make(tmp_path)
    yield make
    if (variables := make.folder / "compose.env").exists():
        subprocess.run(["docker", "compose", "--env-file", variables, "--file", COMPOSE_FILE, "down", "--volumes"])


def greeting(process):
    text = ""
    while "Ctrl-C" not in text:
        line = process.stdout.readline()
        assert line, text
        text += line
    return text


@contextmanager
def everything_ends(process, address):
    started = psutil.Process(process.pid).children(recursive=True)
    yield
    assert "The cluster has stopped." in process.stdout.read()
    process.wait()
    # The cluster's own process may still be exiting.
    psutil.wait_procs(started[:1], timeout=10)
    assert [each for each in started if is_alive(each)] == []
    assert not is_serving(address, "liveness")


def assert_the_broker_is_closed_to_other_users(folder):
    if (folder.parent / "compose.env").exists():
        return  # its broker publishes no port
    assert folder.stat().st_mode & 0o077 == 0
    [listeners] = re.findall(r"^listeners=(.*)", (folder / "server.properties").read_text(), re.MULTILINE)
    broker, controller = (int(port) for port in re.findall(r":(\d+)", listeners))
    assert broker_answers(broker, (folder / "password").read_text())
    assert not broker_answers(broker, "wrong")
    for port in (broker, controller):
        with socket.create_connection((HOST, port), timeout=30) as connection:
            connection.sendall(DESCRIBE_ACLS)
            assert connection.recv(1) == b""


def test_it_hosts_what_it_suggests_and_keeps_it_through_a_restart_and_a_move(make, tmp_path):
    backup = tmp_path / "moving.backup"
    assert "No cluster has run" in make.refusal(f"--backup={backup}")
    with make.cluster() as first:
        [hint] = re.findall(rf"rentier (tournament run .*) --server {make.address}", hints := greeting(first))
        call = [*hint.split(), "--rounds", "1"]
        result = make.ask(*call)
        assert result["tables"]
        [for_a_token], [to_play] = (re.findall(each, hints) for each in (r"\(rentier (token .*)\)", "rentier (bot .*)"))
        player = {"RENTIER_TOKEN": rentier(*for_a_token.split(), env=make.env).out.strip()}
        [site] = re.findall(r"open (http://\S+)", hints)
        shown = httpx.post(
            f"{site}/api/call/ListStandings", json={"tournament_id": result["id"]}, trust_env=False
        ).json()
        assert [line["name"] for line in shown["standings"]] == [line["name"] for line in result["standings"]]
        standings = ["tournament", "standings", result["id"]]
        assert answer(*standings, "--server", f"{HOST}:{make.gateway_port}", env=make.env) == make.ask(*standings)
        assert_the_broker_is_closed_to_other_users(make.folder / "kafka")
        assert make.refusal() == f"A cluster is already running in {make.folder}."
        with everything_ends(first, make.address):
            # As Ctrl-C does.
            os.killpg(first.pid, signal.SIGINT)

    with make.cluster("--runners=1") as second:
        greeting(second)
        games = make.ask("games")["games"]
        assert {game["id"] for game in games if game["finished"]} == {table["game"] for table in result["tables"]}
        assert make.ask("audit", "--all")["ok"]
        assert rentier(*to_play.split(), "--max-rounds", 5, env=player).status == 0
        assert_a_submission_passes_its_trial(f"{HOST}:{make.gateway_port}", make.env, tmp_path)
        with everything_ends(second, make.address):
            second.terminate()

    with make.cluster(f"--backup={backup}") as third:
        said = third.stdout.read()
        assert third.wait() == 0, said
        assert "in the clear" not in said
    assert answer("restore", backup, "--data", tmp_path / "moved")["games"] >= len(games) + 2

    shutil.rmtree(make.env["RENTIER_KEYS"])
    assert "has run before, and its host key" in make.refusal()


def test_a_port_in_use_is_one_sentence(make):
    for port, option in ((make.port, "--port"), (make.gateway_port, "--gateway-port")):
        with socket.create_server((HOST, port)):
            assert make.refusal() == f"Port {port} is in use: free it, or choose another with OPTIONS={option}=N."
