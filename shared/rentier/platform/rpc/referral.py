"""The players' port answers no internal call. It tells a holder of the cluster's secret which port does."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import grpc
from grpc import StatusCode, aio

from rentier.platform.proxies import FORWARDED_FOR
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import METHODS

WRONG_SECRET_NOTE = ("rentier-wrong-secret", "1")
PROXIED_NOTE = ("rentier-proxied", "1")
_PORT_NOTES = ("rentier-internal-port", "rentier-loopback-port")
_LOOPBACK = "127.0.0.1"


class Target(NamedTuple):
    address: str
    uses_tls: bool


class Referral(NamedTuple):
    """Where internal calls are answered. A port that is not open is 0."""

    port: int  # on the same host as the players' port, and with the same TLS
    loopback_port: int  # without TLS

    def target(self, players: Target) -> Target:
        host = players.address.rpartition(":")[0]
        if self.loopback_port and (not self.port or (host == _LOOPBACK and not players.uses_tls)):
            return Target(f"{_LOOPBACK}:{self.loopback_port}", uses_tls=False)
        return Target(f"{host}:{self.port}", players.uses_tls)


def referral_in(notes: Mapping[str, str | bytes]) -> Referral | None:
    try:
        return Referral(*(int(notes[name]) for name in _PORT_NOTES))
    except (KeyError, ValueError):
        return None


class ReferringCalls(grpc.GenericRpcHandler):
    def __init__(self, credentials: Credentials, referral: Referral) -> None:
        self._credentials, self._notes = credentials, tuple(zip(_PORT_NOTES, map(str, referral), strict=True))
        self._paths = {method.path for method in METHODS}

    def service(self, handler_call_details: Any) -> Any:
        if handler_call_details.method not in self._paths:
            return None
        headers, notes = dict(handler_call_details.invocation_metadata), self._notes
        if FORWARDED_FOR in headers:
            notes = (PROXIED_NOTE,)
        elif not self._credentials.has_made(headers.get("authorization", "")):
            notes = (WRONG_SECRET_NOTE,)
        # As a stream, so that the request is never read.
        return grpc.stream_unary_rpc_method_handler(partial(_refuse, notes))


async def _refuse(notes: tuple[tuple[str, str], ...], requests: object, context: aio.ServicerContext[Any, Any]) -> None:
    await context.abort(StatusCode.UNIMPLEMENTED, "This port answers only players' calls.", notes)
