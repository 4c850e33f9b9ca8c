"""Answering calls, and the standard health check."""

import asyncio
import logging
from functools import partial
from typing import Any

import grpc
from grpc import StatusCode, aio
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from rentier.errors import InputError, RentierError, UnavailableError, first_cause
from rentier.rpc.caller import ROUTED
from rentier.rpc.credentials import Credentials
from rentier.rpc.failures import status_of
from rentier.rpc.methods import METHODS, MOST_MESSAGE_BYTES, Method
from rentier.rpc.router import Router
from rentier.runtime.metrics import CALLS
from rentier.runtime.settings import Settings

LIVENESS = "liveness"
_MOST_CALLS = 2000
_LONGEST_CALL_S = 60
_logger = logging.getLogger(__name__)


class Server:
    def __init__(self, settings: Settings, router: Router) -> None:
        self._settings, self._router = settings, router
        self._health: Any = health.aio.HealthServicer()
        options = [("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", MOST_MESSAGE_BYTES)]
        calls = _Calls(Credentials(settings.secret_path), router)
        self._server = aio.server(handlers=[calls], options=options, maximum_concurrent_rpcs=_MOST_CALLS)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)

    async def start(self, host: str, port: int) -> int:
        """Returns the port, which for 0 is a free one."""
        address, certificate, key = f"{host}:{port}", self._settings.tls_cert_file, self._settings.tls_key_file
        try:
            if certificate and key:
                tls = grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
                port = self._server.add_secure_port(address, tls)
            else:
                port = self._server.add_insecure_port(address)
        except RuntimeError:
            causes = "it is in use or not this machine's" + (", or the TLS key is unusable" if key else "")
            raise InputError(f"Nothing can listen at {address}: {causes}.") from None
        await self._health.set(LIVENESS, health_pb2.HealthCheckResponse.SERVING)
        await self.set_ready(False)
        await self._server.start()
        return port

    async def set_ready(self, ready: bool) -> None:
        status = health_pb2.HealthCheckResponse.SERVING if ready else health_pb2.HealthCheckResponse.NOT_SERVING
        for name in {"", *(method.full_service_name for method in METHODS if method.service in self._router.local)}:
            await self._health.set(name, status)

    async def stop(self) -> None:
        await self._server.stop(grace=1)


class _Calls(grpc.GenericRpcHandler):
    def __init__(self, credentials: Credentials, router: Router) -> None:
        self._credentials, self._router = credentials, router
        self._methods = {method.path: method for method in METHODS}

    def service(self, handler_call_details: Any) -> Any:
        method, notes = self._methods.get(handler_call_details.method), dict(handler_call_details.invocation_metadata)
        if method is None:
            return None
        if not self._credentials.admits(notes.get("authorization", "")):
            # As a stream, so that a stranger's request is never read.
            return grpc.stream_unary_rpc_method_handler(partial(self._refuse, method))
        answer = partial(self._answer, method, ROUTED[0] in notes)
        return grpc.unary_unary_rpc_method_handler(answer, method.request.FromString, method.response.SerializeToString)

    async def _refuse(self, method: Method, requests: object, context: aio.ServicerContext[Any, Any]) -> None:
        CALLS.labels(method.path, StatusCode.UNAUTHENTICATED.name).inc()
        await context.abort(StatusCode.UNAUTHENTICATED, "The call needs a token made with the cluster's secret.")

    async def _answer(self, method: Method, routed: bool, request: Any, context: aio.ServicerContext[Any, Any]) -> Any:
        # It gives up a little early, so that the caller learns why, and gets UNAVAILABLE.
        left_s = min(context.time_remaining() or _LONGEST_CALL_S, _LONGEST_CALL_S)
        left_s -= min(left_s / 5, 0.5)
        try:
            if routed:
                async with asyncio.timeout(left_s):
                    response = await self._router.call_here(method, request)
            else:
                response = await self._router.call(method, request, left_s)
        except Exception as failure:
            status = status_of(_as_told(first_cause(failure), method, request))
        else:
            CALLS.labels(method.path, StatusCode.OK.name).inc()
            return response
        CALLS.labels(method.path, status[0].name).inc()
        return await context.abort(*status)


def _as_told(cause: BaseException, method: Method, request: Any) -> RentierError:
    """gRPC would send the text of any exception to the caller."""
    if isinstance(cause, RentierError):
        return cause
    if isinstance(cause, TimeoutError):
        return UnavailableError(f"The {method.service} service is still waiting for its broker or its database.")
    ids = {"method": method.path, "game": getattr(request, "game_id", None)}
    _logger.error("A call has failed.", exc_info=cause, extra=ids)
    return RentierError(f"The {method.service} service has failed; its log says why.")
