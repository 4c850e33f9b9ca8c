"""One real broker and one real database for all of these tests. If they do not start, the tests fail."""

import secrets
from contextlib import ExitStack

import psycopg
import pytest

from deploy.local.infrastructure import infrastructure
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.log import open_kafka_log
from tests.cluster.rig import EVERYTHING, FREEZING_BOT, Rig
from tests.release.upgrading import install_release


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.cluster)


def pytest_collection_modifyitems(items):
    """The test of three brokers fills two cores, so it runs before the shared broker starts."""
    items.sort(key=lambda item: item.path.name != "test_three_brokers.py")


@pytest.fixture(scope="package")
def servers(tmp_path_factory):
    with ExitStack() as stack:
        both = infrastructure(tmp_path_factory.mktemp("servers"))
        for server in both:
            stack.callback(server.stop)
            server.start()
        # No test cuts the power, and dropping a database would wait for the disk to take every test's tables.
        with psycopg.connect(both[1].url, autocommit=True) as database:
            database.execute("ALTER SYSTEM SET fsync = off")
            database.execute("SELECT pg_reload_conf()")
        yield both


@pytest.fixture(scope="package")
def installations(tmp_path_factory):
    """The release and this checkout."""
    return install_release(tmp_path_factory.mktemp("installations"), {})


@pytest.fixture
def config(servers):
    return KafkaConfig(servers=servers[0].address, prefix=f"test-{secrets.token_hex(4)}", partitions=2)


@pytest.fixture
async def kafka_log(config):
    async with open_kafka_log(config) as log:
        yield log


@pytest.fixture(scope="module")
def _apart(servers, tmp_path_factory):
    with Rig(*servers, tmp_path_factory.mktemp("cluster")) as rig:
        yield rig.start("game", *EVERYTHING.split(), arguments=["--bot", FREEZING_BOT])


@pytest.fixture
def cluster(_apart, monkeypatch):
    """Each service in a process of its own, and two copies of the game service. A file's tests share it."""
    monkeypatch.setenv("RENTIER_KEYS", _apart.env["RENTIER_KEYS"])
    _apart.mend()
    return _apart


@pytest.fixture
def rig(servers, tmp_path, monkeypatch):
    """Topics and a database of the test's own, with no process started."""
    with Rig(*servers, tmp_path / "cluster") as rig:
        monkeypatch.setenv("RENTIER_KEYS", rig.env["RENTIER_KEYS"])
        yield rig
