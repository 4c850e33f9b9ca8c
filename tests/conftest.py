import os
import signal
from contextlib import closing

import pytest

from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.runtime.database import SqliteDatabase

pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True, scope="session")
def _let_children_hear_ctrl_c():
    """A run that a script puts in the background ignores SIGINT, and so would every process that a test starts."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _keep_receipts_out_of_the_checkout(tmp_path_factory):
    from tests.support.command import ENVIRONMENT

    ENVIRONMENT["RENTIER_RECEIPTS"] = os.environ["RENTIER_RECEIPTS"] = str(tmp_path_factory.mktemp("receipts"))


@pytest.fixture
def log(tmp_path):
    with closing(SqliteLog(tmp_path / "log.sqlite")) as log:
        yield log


@pytest.fixture
def database(tmp_path):
    with closing(SqliteDatabase(tmp_path / "projections.sqlite")) as database:
        yield database


def pytest_ignore_collect(collection_path, config):
    """These tests import what only their own make target installs, so no other run may even collect them."""
    mark = {"cluster": "cluster", "deploy": "cluster", "browser": "browser"}.get(collection_path.name)
    marks = config.getoption("markexpr")
    return True if mark and (mark not in marks or f"not {mark}" in marks) else None
