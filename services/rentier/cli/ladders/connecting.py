"""Signs an entrant in, and keeps their token, so that the same call works for as long as a ladder runs."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from rentier.cli.directing import routes
from rentier.cli.directing.gateway import CommandConnection, connection_to
from rentier.cli.directing.session import Session
from rentier.cli.ladders.access import EntrantAccess
from rentier.cli.playing.seats import keep, kept_secret, seat_file
from rentier.client.client import registration
from rentier.errors import ConflictError, InputError, UnauthenticatedError
from rentier.platform.console import warn
from rentier.records.ids import is_a_ladder
from rentier.server.data_folder import DataFolder
from rentier.server.location import Location
from rentier.v1.identity_pb2 import ROLE_PLAYER, GetGrantRequest, Grant, RenewTokenRequest


def run(
    access: EntrantAccess, typed_id: str, work: Callable[[Session, str], Awaitable[None]], *, through_a_gateway: bool
) -> None:
    async def begin(session: Session, grant: Grant) -> None:
        await work(replace(session, player_id=grant.player_id), ladder_named(typed_id, grant))

    async def remotely() -> None:
        async with signed_in(access, only_reads=True) as connection:
            session = Session(connection.ask, Location(None, _server_of(access)), access.as_json)
            await begin(session, connection.grant)

    async def in_a_session(session: Session) -> None:
        await begin(session, (await session.ask(GetGrantRequest())).grant if access.bearer else Grant())

    if access.code or access.name or (access.bearer and not _is_for_the_folder(access)):
        asyncio.run(remotely())
    elif access.bearer:
        routes.act(access, in_a_session)
    else:
        ladder_named(typed_id, Grant())
        (routes.act if through_a_gateway else routes.read)(access, in_a_session)


def ladder_named(typed_id: str, grant: Grant) -> str:
    if not (id_ := typed_id or grant.event_id):
        raise InputError(
            "Name the ladder by its id, as `rentier ladder list` gives it, or give a token or code for it."
        )
    if not (typed_id or is_a_ladder(id_)):
        raise InputError(f"That token or code is for {id_}, which is not a ladder; `rentier bot` plays there.")
    return id_


@asynccontextmanager
async def signed_in(access: EntrantAccess, *, only_reads: bool = False) -> AsyncIterator[CommandConnection]:
    """Its `grant` is filled in."""
    _check(access)
    kept = seat_file(access.data, access.code or access.bearer, access.name).with_suffix(".token")
    async with connection_to(_server_of(access), "" if access.code else access.bearer, access) as connection:
        given = connection.token
        if not await _resume(connection, kept):
            if access.code and only_reads:
                _require_no_other_entrant(access.name, kept)
            connection.token = given or await _register(connection, access, kept)
            connection.grant = (await connection.ask(GetGrantRequest())).grant
        if connection.grant.role == ROLE_PLAYER and connection.grant.renewable:
            connection.token = (await connection.ask(RenewTokenRequest())).token
            keep(kept, connection.token)
        yield connection


def _check(access: EntrantAccess) -> None:
    if access.token and (access.code or access.name):
        raise InputError("Give either --token, or --code with --name.")
    if bool(access.code.strip()) != bool(access.name.strip()):
        raise InputError("--code and --name go together.")
    if not (access.code.strip() or access.bearer):
        raise InputError("Give your token or personal link as --token or RENTIER_TOKEN, or give --code and --name.")


def _require_no_other_entrant(name: str, kept: Path) -> None:
    """A mistyped name would otherwise enter a new person."""
    if not kept.exists() and any(kept.parent.glob("*.token")):
        raise InputError(
            f"Nobody has entered as {name[:100]!r} with that code from this folder. "
            "Check both, or enter with `rentier submit`."
        )


def _is_for_the_folder(access: EntrantAccess) -> bool:
    """Whether a token is meant for what is hosted in the data folder."""
    return not (access.server or access.where.server or DataFolder(access.where.data).is_empty)


def _server_of(access: EntrantAccess) -> str:
    """--data only says where the token is kept, so it can stand beside --server."""
    server, link = Location(None, access.server).server, re.match(r"\s*https?://([^/:]+)", access.token or "")
    if link and not server and link[1] not in ("127.0.0.1", "localhost"):
        raise InputError("A link has only the address of the pages, so add the --server that came with it.")
    return server or routes.USUAL_SERVER


async def _resume(connection: CommandConnection, kept: Path) -> bool:
    with suppress(FileNotFoundError, UnauthenticatedError):
        connection.token = (await asyncio.to_thread(kept.read_text)).strip()
        connection.grant = (await connection.ask(GetGrantRequest())).grant
        return True
    return False


async def _register(connection: CommandConnection, access: EntrantAccess, kept: Path) -> str:
    connection.token = ""
    try:
        made = await connection.ask(
            registration(access.code, access.name, kept_secret(access.data, access.code, access.name))
        )
    except ConflictError as error:
        if error.reason != "NAME_TAKEN":
            raise
        advice = "If that is you, work in the folder where you first gave the code, or give your --token."
        raise ConflictError(f"{error} {advice}", error.reason) from None
    warn(f"You have entered as {made.grant.name}. Your token is kept in {kept}.")
    return str(made.token)
