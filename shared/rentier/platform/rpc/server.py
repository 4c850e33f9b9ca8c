"""The gRPC server: answers internal calls, public calls and the standard health check."""

import asyncio
import logging
from functools import partial
from typing import Any

import grpc
from grpc import StatusCode, aio
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from rentier.errors import InputError, RentierError, UnavailableError, first_cause
from rentier.platform.metrics import CALLS
from rentier.platform.proxies import TrustedProxies
from rentier.platform.rpc.caller import ROUTED
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.failures import status_of
from rentier.platform.rpc.methods import METHODS, MOST_MESSAGE_BYTES, PUBLIC_METHODS, Method
from rentier.platform.rpc.public import MOST_REQUEST_BYTES, Gateway, PublicCalls
from rentier.platform.rpc.referral import Referral, ReferringCalls
from rentier.platform.rpc.router import Router
from rentier.platform.settings import Settings

LIVENESS = "liveness"
_MOST_CALLS = 2000
MOST_PUBLIC_CALLS = 50_000
PUBLIC_OPTIONS = [
    # Without these, a quarter of a burst of new streams is turned away.
    ("grpc.server.max_pending_requests", MOST_PUBLIC_CALLS),
    ("grpc.server.max_pending_requests_hard_limit", MOST_PUBLIC_CALLS),
    # gRPC would keep measuring each connection with pings, to widen a window that players' small requests never fill.
    ("grpc.http2.bdp_probe", 0),
    # Pings find a connection that has died in silence. Clients may send them too.
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.keepalive_timeout_ms", 30_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
]
_LONGEST_CALL_S = 60
_logger = logging.getLogger(__name__)


class Server:
    """Without `internal` it answers only the public calls, and with a `referral` says where the others belong."""

    def __init__(
        self,
        settings: Settings,
        router: Router,
        gateway: Gateway | None,
        *,
        internal: bool,
        referral: Referral | None = None,
    ) -> None:
        self._settings = settings
        self._health: Any = health.aio.HealthServicer()
        # Up to this size the gateway words the refusal of a public request itself.
        most_bytes = MOST_MESSAGE_BYTES if internal else 4 * MOST_REQUEST_BYTES
        options = [("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", most_bytes)]
        handlers: list[grpc.GenericRpcHandler] = [_Calls(Credentials(settings.secret_path), router)] if internal else []
        if referral:
            handlers.append(ReferringCalls(Credentials(settings.secret_path), referral))
        self._server = aio.server(
            handlers=[*handlers, PublicCalls(gateway, TrustedProxies(settings.trusted_proxies))]
            if gateway
            else handlers,
            options=options + PUBLIC_OPTIONS if gateway else options,
            maximum_concurrent_rpcs=MOST_PUBLIC_CALLS if gateway else _MOST_CALLS,
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        public = sorted({method.full_service_name for method in PUBLIC_METHODS if gateway})
        self._names = {"", *public, *(each.full_service_name for each in METHODS if each.service in router.local)}
        if gateway:
            reflection.enable_server_reflection([*public, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server)

    def listen(self, host: str, port: int) -> int:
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
        return port

    def listen_on_loopback(self) -> int:
        """Returns a further port, without TLS."""
        return self._server.add_insecure_port("127.0.0.1:0")

    async def start(self) -> None:
        await self._health.set(LIVENESS, health_pb2.HealthCheckResponse.SERVING)
        await self.set_ready(False)
        await self._server.start()

    async def set_ready(self, ready: bool) -> None:
        status = health_pb2.HealthCheckResponse.SERVING if ready else health_pb2.HealthCheckResponse.NOT_SERVING
        for name in self._names:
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
        if not self._credentials.admits(header := notes.get("authorization", "")):
            # As a stream, so that a stranger's request is never read.
            return grpc.stream_unary_rpc_method_handler(partial(self._refuse, method, header))
        answer = partial(self._answer, method, ROUTED[0] in notes)
        return grpc.unary_unary_rpc_method_handler(answer, method.request.FromString, method.response.SerializeToString)

    async def _refuse(
        self, method: Method, header: str, requests: object, context: aio.ServicerContext[Any, Any]
    ) -> None:
        CALLS.labels(method.path, StatusCode.UNAUTHENTICATED.name).inc()
        sentence = "The call needs a token made with the cluster's secret."
        await context.abort(StatusCode.UNAUTHENTICATED, sentence, self._credentials.time_notes(header))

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
