from contextlib import closing

import pytest

from rentier.log.sqlite import SqliteLog
from rentier.runtime.database import SqliteDatabase

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def log(tmp_path):
    with closing(SqliteLog(tmp_path / "log.sqlite")) as log:
        yield log


@pytest.fixture
def database(tmp_path):
    with closing(SqliteDatabase(tmp_path / "projections.sqlite")) as database:
        yield database
