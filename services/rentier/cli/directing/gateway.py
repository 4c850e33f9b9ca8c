"""Calls the public gateway for a command, with a token, TLS and retries."""

import asyncio
import getpass
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from threading import Event
from typing import Any

import grpc
from google.protobuf.message import Message

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.directing.session import Ask
from rentier.client.channel import open_channel
from rentier.client.connection import FIRST_PATIENCE_S
from rentier.client.failures import client_retry, error_of
from rentier.errors import UnauthenticatedError, UnavailableError
from rentier.files import at_home
from rentier.platform.clock import system_clock
from rentier.platform.rpc.methods import PUBLIC_METHODS
from rentier.platform.settings import Settings
from rentier.platform.tokens.ids import ID_BYTES, token_id
from rentier.platform.tokens.terms import identity_for
from rentier.server.token_issuers import load_tokens
from rentier.v1.identity_pb2 import ROLE_OPERATOR, GetGrantRequest, IssueTokenRequest

_METHODS = {method.request: method for method in PUBLIC_METHODS}
_CALL_S = 60
# An act that gets through minutes later may no longer be wanted.
_RETRY_S = 30
# Long enough for the links of the largest field, and for a server whose clock is ahead.
_TOKEN_LIFE_S = 3600


def operators_token(settings: Settings, by: str) -> str:
    """A token for this one command, never shown or stored. The log records its name as whoever acted."""
    wanted = IssueTokenRequest(role=ROLE_OPERATOR, name=by or _user(), life_s=_TOKEN_LIFE_S, fixed_life=True)
    return load_tokens(settings).sign(identity_for(wanted, token_id(secrets.token_bytes(ID_BYTES)), system_clock()))


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return ""


@asynccontextmanager
async def gateway_at(servers: str, token: str, access: DirectorAccess, *, plain: bool = False) -> AsyncIterator[Ask]:
    """Uses the first of the comma-separated `servers` that answers. `plain` ignores every TLS setting."""
    if not (token.isascii() and token.isprintable()):
        raise UnauthenticatedError("That is not a token, which is one word of letters, digits and marks.")
    given = None if plain else access.ca_file or os.environ.get("RENTIER_TLS_CA_FILE")
    ca_file, tls_name = at_home(Path(given)) if given else None, access.tls_name or os.environ.get("RENTIER_TLS_NAME")
    *spares, last = (server.strip() for server in servers.split(","))
    for server in (*spares, last):
        channel = open_channel(server, access.asks_for_tls and not plain, ca_file, tls_name)
        with closing(_GatewayCaller(channel, server, token, access.patience_s)) as caller:
            if server == last or await caller.answers():
                yield caller.ask
                return


class _GatewayCaller:
    def __init__(self, channel: grpc.Channel, server: str, token: str, patience_s: float | None) -> None:
        self._channel, self._server, self._patience_s = channel, server, patience_s
        self._headers = (("authorization", f"Bearer {token}"),)
        self._closed, self._has_answered = Event(), False

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    async def answers(self) -> bool:
        try:
            await asyncio.to_thread(self._call, GetGrantRequest(), 0, FIRST_PATIENCE_S)
        except UnavailableError:
            return False
        return True

    async def ask(self, request: Message) -> Any:
        """On a thread, since the server may be on this very loop. Every call is safe to repeat."""
        usual_s = _RETRY_S if self._has_answered else FIRST_PATIENCE_S
        patience_s = usual_s if self._patience_s is None else self._patience_s
        return await asyncio.to_thread(self._call, request, patience_s, _CALL_S)

    def _call(self, request: Message, patience_s: float, timeout_s: float) -> Any:
        method, retry = _METHODS[type(request)], client_retry(patience_s)
        call = self._channel.unary_unary(method.path, method.request.SerializeToString, method.response.FromString)
        while True:
            try:
                response = call(request, timeout=timeout_s, metadata=self._headers)
            except grpc.RpcError as failure:
                retry.wait_after(error_of(failure, self._server), self._closed)
            else:
                self._has_answered = True
                return response
