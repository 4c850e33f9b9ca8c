"""The side of Compose that is ours, against a stand-in for the docker command."""

import re
import stat
from pathlib import Path

import pytest

from deploy.local.compose_cluster import COMPOSE_FILE, ComposeCluster, prepare
from deploy.local.engine import docker_answers
from deploy.local.errors import ClusterError
from deploy.local.keys import Keys
from deploy.local.ports import Ports

pytestmark = pytest.mark.cluster
PORTS = Ports(7600, 7601, 7680)


@pytest.fixture
def keys(tmp_path):
    folder = tmp_path / "keys"
    folder.mkdir()
    for name in ("host-0001.pem", "cluster.secret"):
        (folder / name).write_text(name)
        (folder / name).chmod(0o600)
    return Keys(folder, folder / "cluster.secret")


@pytest.fixture
def docker(tmp_path, monkeypatch):
    """Makes a shell script the only program on PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "docker").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "docker").chmod(0o755)

    return install


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_every_variable_of_the_compose_file_is_given(tmp_path, keys):
    used = set(re.findall(r"\$\{(\w+)", COMPOSE_FILE.read_text()))
    from_the_shell = {"KAFKA_IMAGE", "POSTGRES_IMAGE", "RENTIER_WEBHOOKS_ALLOW", "UNMASK_PROC"}
    assert set(prepare(tmp_path / "cluster", PORTS, keys)) == used - from_the_shell


def test_a_folder_keeps_a_password_and_volumes_of_its_own(tmp_path, keys):
    first, again, other = (prepare(tmp_path / name, PORTS, keys) for name in ("one", "one", "two"))
    for name in ("POSTGRES_PASSWORD", "BROKER_PASSWORD", "COMPOSE_PROJECT_NAME"):
        assert first[name] == again[name] != other[name]


def test_the_containers_can_read_their_keys_and_the_hosts_other_users_cannot(tmp_path, keys):
    variables = prepare(tmp_path / "cluster", PORTS, keys)
    folder, secret = Path(variables["CLUSTER_KEYS"]), Path(variables["CLUSTER_SECRET_FILE"])
    copies = {file.read_text(): mode(file) for file in (*folder.iterdir(), secret)}
    assert copies == {"host-0001.pem": 0o444, "cluster.secret": 0o444}
    assert (mode(folder), mode(folder.parent), mode(secret.parent)) == (0o755, 0o700, 0o700)
    assert mode(tmp_path / "cluster/compose.env") == 0o600


def test_a_client_without_an_engine_does_not_count(docker):
    assert not docker_answers()
    docker("exit 1")
    assert not docker_answers()
    docker("exit 0")
    assert docker_answers()


def test_an_engine_without_compose_is_named_with_a_way_out(tmp_path, keys, docker):
    docker('test "$1" != compose')
    with pytest.raises(ClusterError, match=r"Compose 2 or later is missing.*--local"):
        ComposeCluster(tmp_path / "cluster", PORTS, keys)


def test_a_failed_start_says_where_the_logs_are(tmp_path, keys, docker):
    docker('case "$*" in *" up "*) exit 1;; esac')
    with pytest.raises(ClusterError, match=r"`up` failed.*docker compose --env-file .* logs"):
        ComposeCluster(tmp_path / "cluster", PORTS, keys).start()
