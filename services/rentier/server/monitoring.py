"""Answers health checks and serves the metrics over HTTP, in threads, so that a stuck event loop can be reported."""

import asyncio
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from socketserver import ThreadingMixIn
from threading import Event, Thread
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from prometheus_client import make_wsgi_app

from rentier.errors import InputError
from rentier.server.health import PATHS, Health

_STUCK_S = 5


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _ServerForIPv6(_Server):
    address_family = socket.AF_INET6


class _QuietHandler(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *unused: object) -> None:
        pass


@contextmanager
def monitoring(host: str, port: int, health: Health) -> Iterator[None]:
    """For the event loop that is running. Every path but the health checks' gives the metrics."""
    loop, metrics = asyncio.get_running_loop(), make_wsgi_app()

    def answer(request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if request["PATH_INFO"] not in PATHS:
            return list(metrics(request, start))
        has_run = Event()
        loop.call_soon_threadsafe(has_run.set)
        if has_run.wait(_STUCK_S):
            status, text = health.answer(request["PATH_INFO"])
        else:
            status, text = HTTPStatus.SERVICE_UNAVAILABLE, "stuck\n"
        start(f"{status.value} {status.phrase}", [("Content-Type", "text/plain"), ("Cache-Control", "no-store")])
        return [text.encode()]

    try:
        server = make_server(host.strip("[]"), port, answer, _ServerForIPv6 if ":" in host else _Server, _QuietHandler)
    except OSError as error:
        raise InputError(f"Nothing can listen at {host}:{port} for metrics: {error.strerror}.") from None
    with server:
        Thread(target=server.serve_forever, args=[0.1], name="rentier-monitoring", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
