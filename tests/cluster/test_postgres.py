import asyncio
import secrets
from contextlib import aclosing
from urllib.parse import quote

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import text

from deploy.local.ports import HOST, free_port
from deploy.local.postgres import LocalPostgres
from rentier.errors import InputError, UnavailableError
from rentier.platform.runtime.postgres import PostgresDatabase
from tests.support.projector_contract import Contract


class Opened(PostgresDatabase):
    aclose = PostgresDatabase.close

    async def value_of(self, query):
        return await self.write("test", lambda connection: connection.execute(text(query)).scalar())


@pytest.fixture
def name():
    return f"test_{secrets.token_hex(4)}"


@pytest.fixture
def url(servers, name):
    return f"{servers[1].url.rpartition('/')[0]}/{name}"


@pytest.fixture
def admin(servers):
    with psycopg.connect(servers[1].url, autocommit=True) as connection:
        yield connection


@pytest.fixture
async def database(url):
    database = PostgresDatabase(url)
    yield database
    await database.close()


class TestOnPostgres(Contract):
    pass


async def refusal_of(url):
    with pytest.raises(InputError) as refusal:
        async with aclosing(Opened(url)) as database:
            await database.check_settings()
    return str(refusal.value)


async def test_a_url_may_have_options_several_hosts_and_any_password(admin, servers, name):
    password = "a b+c/d@e%f?é"
    admin.execute(f"CREATE ROLE {name} LOGIN CREATEDB PASSWORD '{password}'")
    hosts = f"{HOST}:{free_port()},{HOST}:{servers[1].port}"
    url = f"postgresql://{name}:{quote(password, safe='')}@{hosts}/{name}?options=-c%20work_mem%3D7MB&connect_timeout=9"
    async with aclosing(Opened(url)) as database:
        await database.check_settings()
        assert await database.value_of("SHOW work_mem") == "7MB"


@pytest.mark.parametrize(
    ("login", "ending", "cause"),
    [
        ("ann:s3cret/s3cret", "", "write it as %2F"),
        ("ann:123/s3cret", "", "write it as %2F"),
        ("ann:s3cret/s3cret?x", "", "must look like"),
        ("ann:s3cret%s3cret", "", "write % as %25"),
        ("ann:s3cret%ff", "", "must look like"),
        ("ann:s3cret@s3cret", "", "write it as %40"),
        ("ann:s3cret", "?sslmode=requir", 'invalid sslmode value: "requir"'),
        ("ann:s3cret", "?connect_timeout=soon", "connect_timeout"),
    ],
)
async def test_a_wrong_url_is_refused_without_showing_its_password(servers, login, ending, cause):
    sentence = await refusal_of(f"postgresql://{login}@{HOST}:{servers[1].port}/rentier{ending}")
    assert cause in sentence
    assert "s3cret" not in sentence


async def test_a_setting_that_the_server_does_not_know_is_refused(servers):
    assert 'parameter "no_such"' in await refusal_of(f"{servers[1].url}?options=-c%20no_such%3D1")


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_a_database_that_is_not_utf8_is_refused(admin, name, url, encoding):
    admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C' LOCALE_PROVIDER libc")
    assert f"has the encoding {encoding}" in await refusal_of(url)
    async with aclosing(Opened(url)) as database:
        with pytest.raises(UnavailableError, match=f"has the encoding {encoding}"):
            await database.value_of("SELECT 1")
        admin.execute(f"DROP DATABASE {name} (FORCE)")
        assert await database.value_of("SELECT '李'") == "李"


async def test_a_database_in_which_the_role_cannot_create_tables_is_refused(admin, servers, name, url):
    admin.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'secret'")
    admin.execute(f"CREATE DATABASE {name}")
    as_the_role = f"postgresql://{name}:secret@{HOST}:{servers[1].port}/{name}"
    assert f"does not let the role {name} create tables" in await refusal_of(as_the_role)
    assert "create tables" in await refusal_of(f"{url}?options=-csearch_path%3Dnowhere")
    admin.execute(f"ALTER DATABASE {name} OWNER TO {name}")
    async with aclosing(Opened(as_the_role)) as database:
        await database.check_settings()


async def test_a_read_only_server_is_refused(admin, name, url):
    admin.execute(f"CREATE DATABASE {name}")
    admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    assert "is read-only" in await refusal_of(url)


async def test_after_a_failover_the_pool_leaves_the_server_that_has_become_read_only(servers, name, tmp_path):
    former, later = LocalPostgres(tmp_path), servers[1]
    password = conninfo_to_dict(later.url)["password"]
    make_a_table = "CREATE TABLE IF NOT EXISTS kept ()"
    try:
        former.start()
        with psycopg.connect(former.url, autocommit=True) as admin:
            admin.execute(f"ALTER ROLE rentier PASSWORD '{password}'")
            url = f"postgresql://rentier:{password}@{HOST}:{former.port},{HOST}:{later.port}/{name}"
            async with aclosing(Opened(url)) as database:
                await database.check_settings()
                await asyncio.gather(*(database.value_of("SELECT pg_sleep(0.05)") for _ in range(5)))
                admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
                admin.execute("SELECT pg_reload_conf()")
                while await database.value_of("SHOW transaction_read_only") == "off":
                    pass
                with pytest.raises(UnavailableError, match="read-only"):
                    await database.write("test", lambda connection: connection.execute(text(make_a_table)))
                for _ in range(5):
                    await database.write("test", lambda connection: connection.execute(text(make_a_table)))
        with psycopg.connect(later.url, dbname=name) as connection:
            assert connection.execute("SELECT count(*) FROM kept").fetchone() == (0,)
    finally:
        former.stop()
