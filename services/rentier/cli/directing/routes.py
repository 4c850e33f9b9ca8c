"""Opens the session that a command's options ask for. Acts always go through a gateway, which authorises them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any, TypeVar

from google.protobuf.message import Message

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.directing.session import Session
from rentier.errors import UNKNOWN_CALL, InputError, RentierError
from rentier.platform.rpc.methods import METHODS
from rentier.platform.settings import load_settings
from rentier.server.data_folder import DataFolder

_T = TypeVar("_T")
Work = Callable[[Session], Awaitable[_T]]

USUAL_SERVER = "127.0.0.1:7600"
_METHODS = {method.request: method for method in METHODS}


def read(access: DirectorAccess, work: Work[_T]) -> _T:
    return asyncio.run(_run_in(_reading_session(access), work))


def act(access: DirectorAccess, work: Work[_T], may_begin_a_folder: bool = False) -> _T:
    return asyncio.run(_run_in(_gateway_session(access, may_begin_a_folder), work))


async def _run_in(opening: AbstractAsyncContextManager[Session], work: Work[_T]) -> _T:
    async with opening as session:
        return await work(session)


@contextmanager
def calling(access: DirectorAccess) -> Iterator[Callable[[Message], Any]]:
    """As `read`, for code that is not asynchronous. The loop runs only while a call waits for its answer."""
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        opened: asyncio.Future[Session] = loop.create_future()
        done = asyncio.Event()

        async def stay(session: Session) -> None:
            opened.set_result(session)
            await done.wait()

        async def call(request: Message) -> Any:
            return await opened.result().ask(request)

        staying = loop.create_task(_run_in(_reading_session(access), stay))
        either: list[asyncio.Future[Any]] = [opened, staying]
        runner.run(asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED))
        if staying.done():
            staying.result()
        try:
            yield lambda request: runner.run(call(request))
        finally:
            done.set()
            loop.run_until_complete(staying)


@asynccontextmanager
async def _reading_session(access: DirectorAccess) -> AsyncIterator[Session]:
    """On a folder it needs no server, so it works while another process hosts there, and on a read-only copy."""
    if _server_of(access) and (access.bearer or access.asks_for_tls):
        async with _gateway_session(access) as session:
            yield session
        return
    async with access.where.backend().reading() as services, AsyncExitStack() as stack:
        gateway: Session | None = None  # for an address where only the gateway runs

        async def ask(request: Message) -> Any:
            nonlocal gateway
            if gateway is None:
                try:
                    method = _METHODS[type(request)]
                    return await getattr(getattr(services, method.service), method.name)(request)
                except RentierError as error:
                    if error.reason != UNKNOWN_CALL:
                        raise
                gateway = await stack.enter_async_context(_gateway_session(access))
            return await gateway.ask(request)

        yield Session(ask, access.where, access.as_json)


@asynccontextmanager
async def _gateway_session(access: DirectorAccess, may_begin_a_folder: bool = False) -> AsyncIterator[Session]:
    # Imported here, since reading a folder needs no gateway and no gRPC, which are slow to load.
    from rentier.cli.directing.gateway import gateway_at, operators_token
    from rentier.server.local_server import local_server

    where, server, token = access.where, _server_of(access), access.bearer
    if access.by and token:
        raise InputError("--by goes without a token, since the log takes the name from the token.")
    if not (may_begin_a_folder or server) and DataFolder(where.data).is_empty:
        raise InputError(f"Nothing has been hosted in {where.data}; name the data folder with --data.")
    has_own_server = not (server or DataFolder(where.data).served_at())
    async with AsyncExitStack() as stack:
        services, local = None, None
        if not server:
            local = await stack.enter_async_context(local_server(where.data))
            server, services = local.address, local.services
        elif not token:
            services = await stack.enter_async_context(where.backend().hosting({}))
        token = token or operators_token(load_settings(where.data), access.by)
        ask = await stack.enter_async_context(gateway_at(server, token, access, plain=local is not None))
        yield Session(ask, where, access.as_json, access.why, services, has_own_server)


def reads_with_a_token(access: DirectorAccess) -> bool:
    """A data folder is read whole, whatever token is given."""
    return bool(access.bearer and _server_of(access))


def _server_of(access: DirectorAccess) -> str:
    """Empty for the data folder. Whoever has a token and no folder means the usual server, as `rentier play` does."""
    where = access.where
    has_only_a_token = access.bearer and not access.data and DataFolder(where.data).is_empty
    return where.server or (USUAL_SERVER if has_only_a_token else "")
