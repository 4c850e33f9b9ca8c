import secrets

import pytest

from rentier.runtime.postgres import PostgresDatabase
from tests.support.projector_contract import Contract


@pytest.fixture
async def database(servers):
    database = PostgresDatabase(f"{servers[1].url.rpartition('/')[0]}/test_{secrets.token_hex(4)}")
    yield database
    await database.close()


class TestOnPostgres(Contract):
    pass
