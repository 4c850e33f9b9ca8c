"""Opens a process's gRPC ports. Players never share one with the calls of operators and of other services."""

from collections.abc import Collection
from dataclasses import dataclass

from rentier.platform.rpc.public import Gateway
from rentier.platform.rpc.referral import Referral
from rentier.platform.rpc.router import Router
from rentier.platform.rpc.server import Server
from rentier.platform.settings import Settings
from rentier.server.service_registry import GATEWAY


@dataclass(frozen=True)
class Ports:
    """The servers have yet to be started."""

    servers: list[Server]
    given: int  # the one of --listen
    for_peers: int
    on_loopback: int  # for commands on a data folder's machine: like the given one, but without TLS


def open_ports(
    settings: Settings, names: Collection[str], router: Router, gateway: Gateway | None, host: str, port: int
) -> Ports:
    servers, referral, is_embedded = [], None, not settings.kafka
    if gateway and set(names) != {GATEWAY}:
        servers.append(internal := Server(settings, router, gateway, internal=True))
        # In a cluster, other machines must reach it. On a data folder they do only if the operator asks.
        is_shared = settings.internal_port or not is_embedded
        referral = Referral(
            internal.listen(host, settings.internal_port or 0) if is_shared else 0,
            internal.listen_on_loopback() if is_embedded else 0,
        )
    servers.append(main := Server(settings, router, gateway, internal=gateway is None, referral=referral))
    port = main.listen(host, port)
    for_peers = referral.port if referral and not is_embedded else port
    return Ports(servers, port, for_peers, main.listen_on_loopback() if is_embedded else 0)
