"""Serves the web app with uvicorn, beside this process's gateway."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from rentier.errors import InputError
from rentier.platform.clock import system_clock
from rentier.platform.proxies import FORWARDED_FOR, TrustedProxies
from rentier.platform.rpc.in_process import call_in_process
from rentier.platform.rpc.public import Gateway
from rentier.platform.settings import Settings
from rentier.platform.tokens.guests import Guests
from rentier.server.health import PATHS, Health
from rentier.server.token_issuers import load_tokens
from rentier.web.service import web_service

_MOST_MESSAGE_BYTES = 1 << 16
_BACKLOG = 2048


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the process has its own handlers


class _Entrance:
    """Answers the health checks, and gives every other request its visitor's address."""

    def __init__(self, app: ASGIApp, proxies: TrustedProxies, health: Health) -> None:
        self._app, self._proxies, self._health = app, proxies, health

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] in PATHS:
            status, text = self._health.answer(scope["path"])
            await PlainTextResponse(text, status, {"cache-control": "no-store"})(scope, receive, send)
            return
        if scope["client"]:
            scope["client"] = self._proxies.visitor(scope["client"][0], Headers(scope=scope).getlist(FORWARDED_FOR)), 0
        await self._app(scope, receive, send)


def listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise InputError(f"Nothing can listen at {host}:{port} for the web app: {cause}.") from None


@asynccontextmanager
async def web_server(
    settings: Settings, gateway: Gateway, listener: socket.socket, health: Health
) -> AsyncIterator[str]:
    """Yields the web app's URL."""
    guests = Guests(load_tokens(settings), system_clock, settings.guests)
    app = web_service(partial(call_in_process, gateway), guests, system_clock)
    config = uvicorn.Config(
        _Entrance(app, TrustedProxies(settings.trusted_proxies), health),
        proxy_headers=False,
        ssl_certfile=settings.tls_cert_file,
        ssl_keyfile=settings.tls_key_file,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        ws_max_size=_MOST_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would compress each frame again for each spectator
        timeout_graceful_shutdown=1,
    )
    server, (host, port, *_) = _Server(config), listener.getsockname()
    with closing(listener):
        serving = asyncio.create_task(server.serve([listener]))
        try:
            host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
            yield f"http{'s' * bool(settings.tls_cert_file)}://{host}:{port}"
        finally:
            server.should_exit = True
            await serving
