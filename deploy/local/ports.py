"""Ports on the loopback interface, which is the only one that a local cluster uses."""

import secrets
import socket
from typing import NamedTuple

from deploy.local.errors import ClusterError

HOST = "127.0.0.1"
# Below the ports that systems give to outgoing connections, one of which could take a server's while it restarts.
_PORTS = range(20_000, 32_000)
_handed_out: set[int] = set()


class Ports(NamedTuple):
    """The ports that a cluster listens on."""

    operators: int
    players: int
    web: int


def free_port() -> int:
    """A port that nothing listens on, and that this process has not been given before."""
    while True:
        port = secrets.choice(_PORTS)
        if port not in _handed_out and is_free(port):
            _handed_out.add(port)
            return port


def reserve(*ports: int) -> None:
    """They are free until their servers start, and must not go to another meanwhile."""
    _handed_out.update(ports)


def require_free(port: int, user: str) -> None:
    if not is_free(port):
        raise ClusterError(f"Port {port} is in use, and {user} needs it.")


def is_free(port: int) -> bool:
    with socket.socket() as probe:
        # As the servers do, so that the closed connections of a former one do not count.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError:
            return False
    return True
