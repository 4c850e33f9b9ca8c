"""Telling who a request is from, and reading it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from starlette.requests import HTTPConnection, Request

from rentier.errors import LimitError
from rentier.platform.tokens.guests import Guests
from rentier.v1.identity_pb2 import GetGrantRequest
from rentier.web.visitor import GatewayCaller, Visitor

# All the players at a venue may share one address.
MOST_SOCKETS_OF_AN_ADDRESS = 2000


class Authenticator:
    """A token comes in a header or in a socket's first message. Never a cookie, so no other site can borrow one."""

    def __init__(self, gateway: GatewayCaller, guests: Guests) -> None:
        self.guests, self._gateway = guests, gateway
        self._sockets: Counter[str] = Counter()
        self._numbers = count()

    def visitor(self, request: Request) -> Visitor:
        token = request.headers.get("authorization", "").removeprefix("Bearer").strip()
        return self.holder_of(token or self.guests.spectator(address_of(request)), request)

    def holder_of(self, token: str, connection: HTTPConnection) -> Visitor:
        return Visitor(self._gateway, token, address_of(connection))

    async def at_a_socket(self, token: str, socket: HTTPConnection) -> Visitor:
        """A guest's socket waits for its address's rate of calls, but counts as a stream by itself."""
        if not token:
            await self.holder_of(self.guests.spectator(address_of(socket)), socket).ask_with_retries(GetGrantRequest())
        return self.holder_of(token or self.guests.spectator(f"socket {next(self._numbers)}"), socket)

    @contextmanager
    def counting(self, socket: HTTPConnection) -> Iterator[None]:
        address = address_of(socket)
        if self._sockets[address] >= MOST_SOCKETS_OF_AN_ADDRESS:
            raise LimitError(f"One address may have {MOST_SOCKETS_OF_AN_ADDRESS:,} pages open.", "STREAM_LIMIT")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def body_of(request: Request, most_bytes: int, what: str = "A request") -> bytes:
    body, declared = bytearray(), request.headers.get("content-length", "")
    if not (declared.isdecimal() and int(declared) > most_bytes):
        async for piece in request.stream():
            body += piece
            if len(body) > most_bytes:
                break
        else:
            return bytes(body)
    size = f"{most_bytes >> 20} MB" if most_bytes >> 20 else f"{most_bytes >> 10} kB"
    raise LimitError(f"{what} has at most {size}.", "SIZE_LIMIT")
