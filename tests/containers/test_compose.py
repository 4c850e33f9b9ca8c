"""The real image and Compose file, started as `make cluster` starts them. Without an engine, these tests fail."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from build_version import version
from deploy.local.compose_cluster import compose_command
from deploy.local.engine import docker_answers
from deploy.local.infrastructure import infrastructure
from deploy.local.ports import HOST, free_port
from tests.support.command import ENVIRONMENT, ROOT, answer

pytestmark = pytest.mark.containers


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.ports = {option: free_port() for option in ("--port", "--gateway-port", "--web-port")}
        self.operators, self.players, self.web = (f"{HOST}:{port}" for port in self.ports.values())
        self.env = {"RENTIER_KEYS": str(folder / "keys")}

    def compose(self, *arguments):
        return subprocess.run([*compose_command(self.folder), *arguments], capture_output=True, text=True)

    def ask(self, *call):
        return answer(*call, "--server", self.operators, env=self.env)


@pytest.fixture(scope="module", autouse=True)
def _engine():
    assert docker_answers(), "No Docker engine answers. See docs/deployment.md for podman."


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    options = [f"--folder={cluster.folder}", *(f"{option}={port}" for option, port in cluster.ports.items())]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with ExitStack() as stack:
        stack.callback(cluster.compose, "down", "--volumes", "--timeout=0")
        command = [sys.executable, "-u", "-m", "deploy.local", *options]
        running = stack.enter_context(subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT | cluster.env, **pipes))
        stack.callback(running.communicate)
        stack.callback(running.terminate)
        said = ""
        while "Ctrl-C stops" not in said:
            line = running.stdout.readline()
            assert line, said + cluster.compose("logs", "--tail=20").stdout
            said += line
        yield cluster


def test_the_image_has_the_version_of_its_commit(cluster):
    assert cluster.ask("status")["version"] == version()


def test_the_broker_refuses_a_wrong_password(cluster):
    wrong = "RENTIER_KAFKA_PASSWORD=wrong"
    refused = cluster.compose("exec", "-T", "--env", wrong, "auction", "rentier", "serve", "auction")
    assert "refuses the SASL" in refused.stderr + refused.stdout


def test_the_clusters_tests_get_their_broker_and_database_from_testcontainers(tmp_path):
    assert [type(server).__name__ for server in infrastructure(tmp_path)] == ["ContainerKafka", "ContainerPostgres"]
