"""The database that holds projections, on PostgreSQL."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from zlib import crc32

import psycopg
from psycopg import errors, sql
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, event, exc, func, select
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rentier.errors import DamagedProjectionError, InputError, UnavailableError

_T = TypeVar("_T")
_CONNECTIONS = 5
_TRANSACTION_S = 60
_UNLESS_THE_URL_SAYS = {"connect_timeout": 3, "tcp_user_timeout": 10_000}
# Of several hosts, libpq then takes the primary.
_ALWAYS = {"target_session_attrs": "read-write", "client_encoding": "UTF8"}
# The server ends the transaction of an instance that has frozen, or its lock would hold up all the others.
_SESSION = "SET idle_in_transaction_session_timeout = '5s'"
_SUITABILITY = "SELECT current_setting('server_encoding'), has_schema_privilege(current_schema(), 'CREATE')"
# The server's default locale may not go with UTF-8.
_CREATE = "CREATE DATABASE {} TEMPLATE template0 ENCODING 'UTF8' LC_COLLATE 'C' LC_CTYPE 'C'"


class PostgresDatabase:
    def __init__(self, url: str) -> None:
        self._options: dict[str, Any] = _UNLESS_THE_URL_SAYS | _parse(url) | _ALWAYS
        self._name = f"PostgreSQL at {self._options.get('host') or 'localhost'}:{self._options.get('port') or 5432}"
        self._writing = create_async_engine(
            "postgresql+psycopg://", async_creator=self._connect, pool_size=_CONNECTIONS, max_overflow=0
        )
        event.listen(self._writing.sync_engine, "handle_error", _leave_a_former_primary)
        self._reading = self._writing.execution_options(isolation_level="REPEATABLE READ")

    async def read(self, query: Callable[[Connection], _T]) -> _T:
        try:
            return await self._run(self._reading, query)
        except _TableGoneError:  # a rebuild has dropped it since the transaction began, and the next sees its successor
            return await self._run(self._reading, query)

    async def write(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        def alone(connection: Connection) -> _T:
            connection.execute(select(func.pg_advisory_xact_lock(crc32(owner.encode()))))
            return change(connection)

        return await self._run(self._writing, alone)

    async def write_schema(self, owner: str, change: Callable[[Connection], _T]) -> _T:
        return await self.write(owner, change)

    async def check_settings(self) -> None:
        """Raises `InputError` if the URL or the server refuses. A server that is away may yet come."""
        try:
            await (await self._connect()).close()
        except psycopg.ProgrammingError as error:
            raise InputError(f"RENTIER_DATABASE has a wrong option: {error}.") from None
        except psycopg.OperationalError as error:
            lasting = "authentication|pg_hba|does not exist|permi|parameter|command-line"
            refusal = re.search(rf"FATAL: +(.*(?:{lasting}).*)|(invalid .*value.*)", str(error))
            if refusal:
                raise InputError(f"{self._name} refuses RENTIER_DATABASE: {refusal[1] or refusal[2]}.") from None
            # Of several hosts, one that is away may be the primary.
            if "session is read-only" in str(error) and "," not in self._options.get("host", ""):
                raise InputError(f"{self._name} is read-only; name the primary in RENTIER_DATABASE.") from None

    async def close(self) -> None:
        await self._writing.dispose()

    async def _run(self, engine: AsyncEngine, work: Callable[[Connection], _T]) -> _T:
        try:
            async with asyncio.timeout(_TRANSACTION_S), engine.begin() as connection:
                return await connection.run_sync(work)
        except (TimeoutError, exc.TimeoutError):
            raise UnavailableError(f"{self._name} does not answer.") from None
        except _UnfitDatabaseError as error:  # it was away at the start, and the caller is not to blame
            raise UnavailableError(str(error)) from None
        except exc.DBAPIError as error:
            cause = str(error.orig).splitlines()[0]
            if isinstance(error.orig, errors.UndefinedTable):
                raise _TableGoneError(f"{self._name} cannot be used just now ({cause}).") from error
            if isinstance(error.orig, psycopg.OperationalError) or error.connection_invalidated:
                raise UnavailableError(f"{self._name} cannot be used just now ({cause}).") from error
            raise DamagedProjectionError(
                f"{self._name} refuses a projection ({cause}); try `rentier rebuild`."
            ) from error

    async def _connect(self) -> psycopg.AsyncConnection:
        try:
            connection = await self._connect_to()
        except psycopg.OperationalError as refusal:
            if not (database := self._options.get("dbname")) or f'"{database}"' not in str(refusal):
                raise
            # The database may have been dropped. All that it held comes from the log, so it is simply made again.
            with suppress(psycopg.Error):
                async with await self._connect_to(dbname="postgres") as server:
                    await server.execute(sql.SQL(_CREATE).format(sql.Identifier(database)))
            connection = await self._connect_to()
        try:
            await self._check_suitability(connection)
            await connection.execute(_SESSION)
            await connection.set_autocommit(False)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def _connect_to(self, **changes: Any) -> psycopg.AsyncConnection:
        return await psycopg.AsyncConnection.connect(autocommit=True, **self._options | changes)

    async def _check_suitability(self, connection: psycopg.AsyncConnection) -> None:
        [(encoding, may_create)] = await (await connection.execute(_SUITABILITY)).fetchall()
        database = f"The database {connection.info.dbname} of {self._name}"
        if encoding != "UTF8":
            raise _UnfitDatabaseError(
                f"{database} has the encoding {encoding}, which cannot hold every name. Drop it, or make it again "
                "with ENCODING 'UTF8'; the services fill it from the log."
            )
        if not may_create:
            raise _UnfitDatabaseError(
                f"{database} does not let the role {connection.info.user} create tables. Make the role its owner, or "
                "grant it USAGE and CREATE on the first schema of its search_path."
            )


class _TableGoneError(UnavailableError):
    pass


class _UnfitDatabaseError(InputError):
    pass


def _leave_a_former_primary(context: ExceptionContext) -> None:
    """SQLAlchemy then drops every connection of the pool."""
    if isinstance(context.original_exception, errors.ReadOnlySqlTransaction):
        context.is_disconnect = True


def _parse(url: str) -> dict[str, Any]:
    """No refusal quotes the URL, or libpq's words about it, since either may hold the password."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise InputError("RENTIER_DATABASE must start with postgresql://.")
    # libpq would take the rest of the password for the host or the database, whose names are shown.
    authority, _, path = url.partition("://")[2].partition("/")
    if authority.partition("?")[0].count("@") > 1:
        raise InputError("RENTIER_DATABASE has an @ in its user name or password; write it as %40.")
    if "@" in path.partition("?")[0]:
        raise InputError("RENTIER_DATABASE has a / in its user name or password; write it as %2F, and any @ as %40.")
    try:
        options = conninfo_to_dict(url)
    except (psycopg.ProgrammingError, UnicodeError) as error:
        if "invalid URI query parameter" in str(error):
            raise InputError("RENTIER_DATABASE has an option that PostgreSQL does not know.") from None
    else:
        if re.fullmatch(r"[\d,]*", str(options.get("port", ""))):
            return options
    raise InputError(
        "RENTIER_DATABASE must look like postgresql://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE. Inside any part, "
        "write % as %25, a space as %20, / as %2F and = as %3D."
    )
