"""Projections on PostgreSQL."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from zlib import crc32

import psycopg
from psycopg import errors, sql
from sqlalchemy import Connection, exc, func, make_url, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rentier.errors import DamagedProjectionError, InputError, UnavailableError

_T = TypeVar("_T")
_CONNECTIONS = 5
_TRANSACTION_S = 60
# The server ends the transaction of a copy that has frozen, or its lock would hold up all the others.
_SESSION = "SET idle_in_transaction_session_timeout = '5s'"


class PostgresDatabase:
    def __init__(self, url: str) -> None:
        try:
            self._url = make_url(url)
        except (exc.ArgumentError, ValueError):
            raise InputError("RENTIER_DATABASE must look like postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None
        if self._url.get_backend_name() not in ("postgresql", "postgres"):
            raise InputError("RENTIER_DATABASE must start with postgresql://.")
        if "@" in (self._url.host or ""):  # the rest of the password would be shown as the host
            raise InputError("RENTIER_DATABASE has an @ in its user name or password; write it as %40.")
        self._name = f"PostgreSQL at {self._url.host or 'localhost'}:{self._url.port or 5432}"
        self._writing = create_async_engine(
            "postgresql+psycopg://", async_creator=self._connect, pool_size=_CONNECTIONS, max_overflow=0
        )
        self._reading = self._writing.execution_options(isolation_level="REPEATABLE READ")

    async def read(self, query: Callable[[Connection], _T]) -> _T:
        return await self._run(self._reading, query)

    async def write(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        def alone(connection: Connection) -> _T:
            connection.execute(select(func.pg_advisory_xact_lock(crc32(owner.encode()))))
            return change(connection)

        return await self._run(self._writing, alone)

    async def check_settings(self) -> None:
        """Raises `InputError` if the URL or the server refuses. A server that is away may yet come."""
        try:
            await (await self._connect()).close()
        except psycopg.ProgrammingError:
            raise InputError("RENTIER_DATABASE has an option that PostgreSQL does not know.") from None
        except psycopg.OperationalError as error:
            refusal = re.search(r"FATAL: +(.*(?:authentication|pg_hba|does not exist|permi).*)", str(error))
            if refusal:
                raise InputError(f"{self._name} refuses RENTIER_DATABASE: {refusal[1]}.") from None

    async def close(self) -> None:
        await self._writing.dispose()

    async def _run(self, engine: AsyncEngine, work: Callable[[Connection], _T]) -> _T:
        try:
            async with asyncio.timeout(_TRANSACTION_S), engine.begin() as connection:
                return await connection.run_sync(work)
        except (TimeoutError, exc.TimeoutError):
            raise UnavailableError(f"{self._name} does not answer.") from None
        except exc.DBAPIError as error:
            cause = str(error.orig).splitlines()[0]
            # A table that has gone is made again on the next try.
            if isinstance(error.orig, psycopg.OperationalError | errors.UndefinedTable) or error.connection_invalidated:
                raise UnavailableError(f"{self._name} cannot be used just now ({cause}).") from error
            raise DamagedProjectionError(
                f"{self._name} refuses a projection ({cause}); try `rentier rebuild`."
            ) from error

    async def _connect(self) -> psycopg.AsyncConnection:
        try:
            connection = await self._connect_to(self._url.database)
        except psycopg.OperationalError as refusal:
            if not self._url.database or f'"{self._url.database}"' not in str(refusal):
                raise
            # The database may have been dropped. All that it held comes from the log, so it is simply made again.
            with suppress(psycopg.Error):
                async with await self._connect_to("postgres") as server:
                    await server.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(self._url.database)))
            connection = await self._connect_to(self._url.database)
        await connection.execute(_SESSION)
        await connection.set_autocommit(False)
        return connection

    async def _connect_to(self, database: str | None) -> psycopg.AsyncConnection:
        url = self._url.set(drivername="postgresql", database=database).render_as_string(hide_password=False)
        return await psycopg.AsyncConnection.connect(url, autocommit=True, connect_timeout=3, tcp_user_timeout=10_000)
