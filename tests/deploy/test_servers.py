"""Starting and ending the servers under a cluster."""

import socket
import sys

import psutil
import psycopg
import pytest

from deploy.local.child import Child
from deploy.local.errors import ClusterError
from deploy.local.infrastructure import infrastructure
from deploy.local.jars import java, kafka_jars
from deploy.local.kafka import LocalKafka
from deploy.local.ports import HOST

pytestmark = pytest.mark.cluster

SLEEPER = [sys.executable, "-c", "import time; time.sleep(600)"]


def test_the_database_keeps_its_rows_through_a_kill_and_a_stop_and_wants_its_password(tmp_path):
    _, postgres = infrastructure(tmp_path)
    try:
        postgres.start()
        with psycopg.connect(postgres.url) as connection:
            connection.execute("CREATE TABLE kept AS SELECT 7")
        for end in (postgres.kill, postgres.stop):
            end()
            with pytest.raises(psycopg.OperationalError):
                psycopg.connect(postgres.url)
            postgres.start()
            with psycopg.connect(postgres.url) as connection:
                assert connection.execute("SELECT * FROM kept").fetchall() == [(7,)]
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            psycopg.connect(postgres.url, password="rentier")
    finally:
        postgres.stop()


def test_a_port_in_use_is_not_mistaken_for_the_server(tmp_path):
    with socket.create_server((HOST, 0)) as stranger:
        port = stranger.getsockname()[1]
        with pytest.raises(ClusterError, match=f"Port {port} is in use"):
            LocalKafka(tmp_path, port).start()


def test_a_missing_or_old_program_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(ClusterError, match="no java on PATH"):
        infrastructure(tmp_path)
    with pytest.raises(ClusterError, match="no mvn on PATH"):
        kafka_jars()
    (tmp_path / "java").write_text("#!/bin/sh\necho 'openjdk version \"11.0.2\"' >&2\n")
    (tmp_path / "java").chmod(0o755)
    with pytest.raises(ClusterError, match=r"needs Java 17 .* is 11\.0\.2"):
        java()


def test_a_server_that_ends_is_reported_with_its_last_words_and_not_earlier_ones(tmp_path):
    child = Child("The server", tmp_path / "server.log")
    for words in ("earlier", "no such file"):
        child.spawn([sys.executable, "-c", f"raise SystemExit({words!r})"])
        with pytest.raises(ClusterError, match=rf"The server ended with status 1\..*:\n{words}$"):
            child.wait_until(lambda: False)


def test_a_leftover_is_ended_but_not_a_stranger_that_has_its_id(tmp_path):
    former, later = (Child("The server", tmp_path / "server.log") for _ in range(2))
    former.spawn(SLEEPER)
    try:
        pid_file = tmp_path / "server.pid"
        identity = pid_file.read_text()
        pid_file.write_text(f"{former.pid}\n{psutil.Process(former.pid).create_time() - 60}\n")
        later.end_leftover()
        assert former.running
        pid_file.write_text(identity)
        later.end_leftover()
        assert not former.running
    finally:
        former.kill()
