"""Calls the public gateway for a command, with a token, TLS and retries."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from google.protobuf.message import Message

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.options import login_name
from rentier.client.channel import open_channel
from rentier.client.connection import FIRST_PATIENCE_S, Connection
from rentier.client.failures import client_retry
from rentier.errors import UnauthenticatedError, UnavailableError
from rentier.files import at_home
from rentier.platform.clock import system_clock
from rentier.platform.paging import Ask
from rentier.platform.settings import Settings
from rentier.platform.tokens.ids import ID_BYTES, token_id
from rentier.platform.tokens.terms import identity_for
from rentier.server.token_issuers import load_tokens
from rentier.v1.identity_pb2 import ROLE_OPERATOR, GetGrantRequest, IssueTokenRequest

# Long enough for the links of the largest field, and for a server whose clock is ahead.
_TOKEN_LIFE_S = 3600


def operators_token(settings: Settings, by: str) -> str:
    """A token for this one command, never shown or stored. The log records its name as whoever acted."""
    wanted = IssueTokenRequest(role=ROLE_OPERATOR, name=by or login_name(""), life_s=_TOKEN_LIFE_S, fixed_life=True)
    return load_tokens(settings).sign(identity_for(wanted, token_id(secrets.token_bytes(ID_BYTES)), system_clock()))


@asynccontextmanager
async def gateway_at(servers: str, token: str, access: DirectorAccess, *, plain: bool = False) -> AsyncIterator[Ask]:
    async with connection_to(servers, token, access, plain=plain) as connection:
        yield connection.ask


@asynccontextmanager
async def connection_to(
    servers: str, token: str, access: DirectorAccess, *, plain: bool = False
) -> AsyncIterator["CommandConnection"]:
    """Uses the first of the comma-separated `servers` that answers. `plain` ignores every TLS setting."""
    if not (token.isascii() and token.isprintable()):
        raise UnauthenticatedError("That is not a token, which is one word of letters, digits and marks.")
    given = None if plain else access.ca_file or os.environ.get("RENTIER_TLS_CA_FILE")
    ca_file, tls_name = at_home(Path(given)) if given else None, access.tls_name or os.environ.get("RENTIER_TLS_NAME")
    *spares, last = (server.strip() for server in servers.split(","))
    for server in (*spares, last):
        channel = open_channel(server, access.asks_for_tls and not plain, ca_file, tls_name)
        with closing(CommandConnection(channel, server, access.patience_s)) as connection:
            connection.token = token
            if server == last or await connection.answers():
                yield connection
                return


class CommandConnection(Connection):
    usual_patience_s = 30  # an act that gets through minutes later may no longer be wanted
    call_s = 60

    async def answers(self) -> bool:
        try:
            await asyncio.to_thread(self._call, GetGrantRequest(), client_retry(0), FIRST_PATIENCE_S)
        except UnauthenticatedError:
            return True
        except UnavailableError:
            return False
        return True

    async def ask(self, request: Message) -> Any:
        """On a thread, since the server may be on this very loop."""
        return await asyncio.to_thread(self.call, request)
