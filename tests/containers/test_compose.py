"""The real image and Compose file, started as `make cluster` starts them. Without an engine, these tests fail."""

import io
import json
import subprocess
import sys
import time
from contextlib import ExitStack

import httpx
import pytest
from openpyxl import load_workbook

from build_version import version
from deploy.local.compose_cluster import compose_command
from deploy.local.engine import docker_answers
from deploy.local.infrastructure import infrastructure
from deploy.local.ports import HOST, free_port
from tests.deploy.trial import assert_a_submission_passes_its_trial
from tests.support.command import ENVIRONMENT, ROOT, answer, rentier, start

pytestmark = pytest.mark.containers

PLAN = 'name = "Open"\nsheet = "house.csv"\nrounds = 1\nmax_rounds = 5\nregistration = "open"\n'
PATIENCE_S = 300


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.ports = {option: free_port() for option in ("--port", "--gateway-port", "--web-port")}
        self.operators, self.players, self.web = (f"{HOST}:{port}" for port in self.ports.values())
        self.env = {"RENTIER_KEYS": str(folder / "keys")}
        self.command = [sys.executable, "-u", "-m", "deploy.local", f"--folder={folder}"]
        self.running = None

    def compose(self, *arguments):
        return subprocess.run([*compose_command(self.folder), *arguments], capture_output=True, text=True)

    def ask(self, *call):
        return answer(*call, "--server", self.operators, env=self.env)

    def direct(self, *call):
        return answer("tournament", *call, "--server", self.players, env=self.env)

    def workbook(self, event):
        download = httpx.get(f"http://{self.web}/api/events/{event}/results.xlsx", trust_env=False, timeout=PATIENCE_S)
        return [list(sheet.values) for sheet in load_workbook(io.BytesIO(download.raise_for_status().content))]

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, self.compose("logs", "--tail=20").stdout
            time.sleep(2)


@pytest.fixture(scope="module", autouse=True)
def _engine():
    assert docker_answers(), "No Docker engine answers. `make test-containers` starts podman in its place."


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    command = [*cluster.command, "--runners=1", *(f"{option}={port}" for option, port in cluster.ports.items())]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with ExitStack() as stack:
        stack.callback(cluster.compose, "down", "--volumes", "--timeout=0")
        running = stack.enter_context(subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT | cluster.env, **pipes))
        cluster.running = running
        stack.callback(running.stdout.read)
        stack.callback(running.terminate)
        said = ""
        while "Ctrl-C stops" not in said:
            line = running.stdout.readline()
            assert line, said + cluster.compose("logs", "--tail=20").stdout
            said += line
        yield cluster


def host_with_an_outside_player(cluster, folder, name):
    (folder / "house.csv").write_text("name,bot\nbuyer,buyer\ntrader,trader\n")
    (folder / "open.toml").write_text(PLAN.replace("Open", name))
    # After a restart, partitions have owners some time before those can answer. The same file names the same event.
    create = ["tournament", "create", folder / "open.toml", "--server", cluster.players]
    cluster.wait_until(lambda: rentier(*create, env=cluster.env).status == 0)
    event = answer(*create, env=cluster.env)
    call = ["bot", "cautious", "--server", cluster.players, "--code", event["code"], "--name", "Zoë", "--json"]
    with start(*call, env={"RENTIER_RECEIPTS": str(folder / "receipts")}) as player, ExitStack() as stack:
        stack.callback(player.kill)
        cluster.wait_until(lambda: cluster.ask("tournament", "status", event["id"])["entrants"] == 3)
        cluster.direct("start", event["id"])
        out, err = player.communicate(timeout=PATIENCE_S)
    assert player.returncode == 0, err
    assert {line["name"] for line in json.loads(out)["standings"]} == {"Zoë", "buyer", "trader"}
    [game] = cluster.ask("audit", event["id"], "--receipts", folder / "receipts")["games"]
    assert game["ok"]
    assert game["receipts"] > 0
    return event["id"]


@pytest.fixture(scope="module")
def event(cluster, tmp_path_factory):
    return host_with_an_outside_player(cluster, tmp_path_factory.mktemp("event"), "Open")


def test_the_image_has_the_version_of_its_commit(cluster):
    assert cluster.ask("status")["version"] == version()


def test_an_outside_player_plays_a_tournament_whose_results_download_as_a_workbook(cluster, event):
    ranked = [line["name"] for line in cluster.ask("tournament", "standings", event)["standings"]]
    standings = cluster.workbook(event)[0]
    assert [cell for row in standings for cell in row[:2] if cell in ranked] == ranked


def test_the_runners_container_tries_a_submission_in_its_sandbox(cluster, tmp_path):
    assert_a_submission_passes_its_trial(cluster.players, cluster.env, tmp_path)


def test_the_broker_refuses_a_wrong_password(cluster):
    wrong = "RENTIER_KAFKA_PASSWORD=wrong"
    refused = cluster.compose("exec", "-T", "--env", wrong, "auction", "rentier", "serve", "auction")
    assert "refuses the SASL" in refused.stderr + refused.stdout


def test_every_container_comes_back_with_its_data_after_a_clean_end_as_at_a_reboot(cluster, event, tmp_path):
    def docker(*arguments):
        return subprocess.run(["docker", *arguments], capture_output=True, text=True).stdout.split()

    def starts():
        return docker("inspect", "--format={{.State.StartedAt}}", *containers)

    containers = cluster.compose("ps", "--quiet").stdout.split()
    before, first_starts = cluster.workbook(event), starts()
    for container in containers:
        # From inside, since the engine does not restart what it was itself told to stop.
        docker("exec", container, "sh", "-c", "kill 1")
    cluster.wait_until(lambda: not set(starts()) & set(first_starts))
    cluster.wait_until(lambda: rentier("status", "--server", cluster.operators, env=cluster.env).status == 0)
    host_with_an_outside_player(cluster, tmp_path, "Later")
    assert cluster.workbook(event) == before


def test_the_stopped_cluster_moves_to_a_data_folder(cluster, event, tmp_path):
    """It stops the cluster, so it comes after every other test that uses it."""
    standings, backup = cluster.ask("tournament", "standings", event), tmp_path / "moving.backup"
    cluster.running.terminate()
    assert "The cluster has stopped." in cluster.running.stdout.read()
    cluster.running.wait()
    subprocess.run([*cluster.command, f"--backup={backup}"], cwd=ROOT, env=ENVIRONMENT | cluster.env, check=True)
    assert backup.stat().st_mode & 0o077 == 0
    answer("restore", backup, "--data", tmp_path / "moved")
    assert answer("tournament", "standings", event, "--data", tmp_path / "moved") == standings


def test_the_clusters_tests_get_their_broker_and_database_from_testcontainers(tmp_path):
    assert [type(server).__name__ for server in infrastructure(tmp_path)] == ["ContainerKafka", "ContainerPostgres"]
