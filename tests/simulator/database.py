"""The product's `Database`: real SQLite, in memory, which all processes share and which outlives them."""

import asyncio
import sqlite3
from functools import partial

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from rentier.errors import DamagedProjectionError, UnavailableError
from tests.simulator.faults import Fault

# Each connection is a database of its own. They share what SQLAlchemy has compiled, which is dear.
_ENGINE = create_engine(
    "sqlite://", creator=partial(sqlite3.connect, ":memory:", isolation_level=None), poolclass=NullPool
)


class SimulatedDatabase:
    def __init__(self, world):
        self._world, self._connection = world, _ENGINE.connect()
        self._sqlite = self._connection.connection.dbapi_connection

    async def read(self, query):
        return await self._run(query, "a query")

    async def write(self, owner, change):
        self._world.note_write()
        result = await self._run(change, owner)
        if self._world.strikes(Fault.DATABASE_UNANSWERED, owner):
            raise UnavailableError("The database does not answer.")
        return result

    write_schema = write

    def tables(self):
        """The rows of each, by its plain name, in an order that does not depend on when they were stored."""
        rows = {name: sorted(self._sqlite.execute(f"SELECT * FROM {name}"), key=repr) for name in self._names()}
        return {name.split("_", 2)[2]: each for name, each in rows.items()}

    def lose_tables(self, service):
        for name in self._names():
            if name.split("_")[2] == service:
                self._sqlite.execute(f"DROP TABLE {name}")

    def _names(self):
        return sorted(name for [name] in self._sqlite.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))

    def close(self):
        self._connection.close()

    async def _run(self, work, what):
        await asyncio.sleep(self._world.latency())
        try:
            with self._connection.begin():
                self._sqlite.execute("BEGIN")
                result = work(self._connection)
                if self._world.strikes(Fault.DATABASE_FAILED, what):
                    raise UnavailableError("The database cannot be used just now.")
        except DBAPIError as error:
            self._world.find("projections", f"The database refuses {what}: {error.orig}", error)
            raise DamagedProjectionError("The database refuses a projection.") from error
        await asyncio.sleep(self._world.latency())
        return result
