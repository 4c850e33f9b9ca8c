"""Forwards a sandbox's connections to the one address that it may reach.

The address is the same on both sides, so a TLS certificate fits, and nothing but the command runs in the sandbox.
"""

import fcntl
import os
import socket
import struct
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from threading import Thread

from rentier.runner.sandbox.linux import enter_namespace

MOST_CONNECTIONS = 32
_CONNECTING_S = 5
_CHUNK_BYTES = 1 << 16
_GET_OWNING_NAMESPACE, _SET_ADDRESS = 0xB701, 0x8916


def hosts_file(host: str) -> str:
    return f"127.0.0.1 localhost sandbox {'' if _literal(host) else host}\n::1 localhost\n"


def listen_inside(pid: int, host: str, port: int) -> socket.socket:
    """A child makes it, since no process can leave a user namespace again. The caller must have no other thread."""
    ours, childs = socket.socketpair()
    with ours:
        with childs:
            if not (child := os.fork()):
                try:
                    listener = _listen(pid, host, port)
                    socket.send_fds(childs, [b"."], [listener.fileno()])
                except OSError as error:
                    childs.send(str(error).encode())
                finally:
                    os._exit(0)
        cause, files, _, _ = socket.recv_fds(ours, 1000, 1)
        os.waitpid(child, 0)
    if not files:
        raise OSError(f"its network cannot be set up: {cause.decode()}")
    return socket.socket(fileno=files[0])


def _listen(pid: int, host: str, port: int) -> socket.socket:
    network = os.open(f"/proc/{pid}/ns/net", os.O_RDONLY)
    enter_namespace(fcntl.ioctl(network, _GET_OWNING_NAMESPACE))
    enter_namespace(network)
    address = _literal(host)
    listener = socket.socket(socket.AF_INET6 if isinstance(address, IPv6Address) else socket.AF_INET)
    if address and not (address.is_loopback or address.is_unspecified):
        if isinstance(address, IPv6Address):
            request = struct.pack("16sIi", address.packed, 128, socket.if_nametoindex("lo"))
        else:
            request = struct.pack("16sH2x4s16x", b"lo:1", socket.AF_INET, address.packed)
        fcntl.ioctl(listener, _SET_ADDRESS, request)
    listener.bind(("", port))
    listener.listen()
    return listener


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


class Forwarder:
    """Passes each connection that the listener takes on to one address."""

    def __init__(self, listener: socket.socket, host: str, port: int) -> None:
        self._listener, self._address = listener, (host, port)
        self._threads: list[Thread] = []
        self._accepting = Thread(target=self._accept, daemon=True)
        self._accepting.start()

    def close(self) -> None:
        """For when the sandbox has ended, and with it one end of each connection."""
        _shut(self._listener)
        self._accepting.join()
        self._listener.close()
        for thread in self._threads:
            thread.join(_CONNECTING_S)

    def _accept(self) -> None:
        with suppress(OSError):  # it has been closed
            while True:
                inner, _ = self._listener.accept()
                self._threads = [thread for thread in self._threads if thread.is_alive()]
                if len(self._threads) < MOST_CONNECTIONS:
                    self._threads.append(Thread(target=self._forward, args=[inner], daemon=True))
                    self._threads[-1].start()
                else:
                    inner.close()

    def _forward(self, inner: socket.socket) -> None:
        with inner, suppress(OSError), socket.create_connection(self._address, _CONNECTING_S) as outer:
            outer.settimeout(None)
            for end in (inner, outer):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = Thread(target=_copy, args=[outer, inner], daemon=True)
            back.start()
            _copy(inner, outer)
            back.join()


def _copy(source: socket.socket, sink: socket.socket) -> None:
    """When either side has finished, so has the connection: gRPC never closes only one half."""
    with suppress(OSError):
        while chunk := source.recv(_CHUNK_BYTES):
            sink.sendall(chunk)
    _shut(sink)


def _shut(end: socket.socket) -> None:
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
