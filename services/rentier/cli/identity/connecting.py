"""Connects the commands to the services: through a gateway with a token, or directly with the cluster's secret."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import jwt
from google.protobuf.message import Message

from rentier.cli.directing import routes
from rentier.cli.directing.access import DirectorAccess
from rentier.cli.directing.gateway import operators_token
from rentier.errors import InputError
from rentier.gateway.identity import SECRET_HOLDER, IdentityCalls
from rentier.gateway.revocations import Revocations
from rentier.gateway.visibility import EventVisibility
from rentier.platform.clock import system_clock
from rentier.platform.paging import Ask
from rentier.platform.rpc.methods import PUBLIC_METHOD_FOR
from rentier.platform.settings import load_settings
from rentier.platform.tokens.codes import Codes
from rentier.records.ids import event_of, is_a_ladder
from rentier.server.administering import administer
from rentier.server.location import Location
from rentier.server.service_registry import ServiceSet
from rentier.server.token_issuers import load_tokens
from rentier.v1.director_pb2 import GetCodeRequest, GetCodeResponse
from rentier.v1.tournament_service_pb2 import GetTournamentRequest

_T = TypeVar("_T")


def event_id_of(typed: str) -> str:
    """Empty, which means every event, only if nothing was typed."""
    return event_of(typed.strip().lower()) or typed


def call(
    access: DirectorAccess, event_id: str, work: Callable[[Ask], Awaitable[_T]], may_begin_a_folder: bool = False
) -> _T:
    """Runs `work` with a function that answers the public requests about tokens and codes."""
    where = access.where
    if not _uses_a_token(access, may_begin_a_folder):
        if not (where.server and access.asks_for_tls):
            return with_the_secret(where, event_id, lambda to: work(_direct(to, where)), may_begin_a_folder)
        # The TLS options are a gateway's.
        access = replace(access, token=operators_token(load_settings(where.data), ""))
    return routes.act(access, lambda session: work(session.ask))


def with_the_secret(
    where: Location, event_id: str, work: Callable[[ServiceSet], Awaitable[_T]], may_begin_a_folder: bool = False
) -> _T:
    """A mistyped folder or event is refused."""

    async def checked(services: ServiceSet) -> _T:
        if event_id:
            owner = services.ladder if is_a_ladder(event_id) else services.tournament
            await owner.get_tournament(GetTournamentRequest(tournament_id=event_id))
        return await work(services)

    if where.backend().is_empty and not may_begin_a_folder:
        raise InputError(f"Nothing has been hosted in {where.data}; name the data folder with --data.")
    return administer(where, checked)


def _uses_a_token(access: DirectorAccess, may_begin_a_folder: bool) -> bool:
    """The secret comes before RENTIER_TOKEN, which often holds a player's token that `rentier token` has made."""
    where = access.where
    if access.token:
        return True
    if not routes.reads_with_a_token(access) or load_settings(where.data).secret_path.exists():
        return False
    return bool(where.server) or not may_begin_a_folder or _may_issue(access.bearer)


def _may_issue(token: str) -> bool:
    """By the token's own word, which only chooses between the usual server and a new data folder."""
    try:
        claims = jwt.decode(token, options={"verify_signature": False})
    except (jwt.InvalidTokenError, ValueError):
        return False
    return claims.get("rentier_role", claims.get("role")) in ("director", "operator")


def _direct(services: ServiceSet, where: Location) -> Ask:
    """Runs the gateway's own code in this process, so that the command needs no gateway."""
    account, ladder = services.account, services.ladder
    tokens, revocations = load_tokens(load_settings(where.data)), Revocations(account)
    codes, events = Codes(tokens, revocations.codes_withdrawn), EventVisibility(services.tournament, ladder)
    calls = IdentityCalls(tokens, codes, events, revocations, account, ladder, system_clock, secrets.token_bytes)

    async def ask(request: Message) -> Any:
        if isinstance(request, GetCodeRequest):
            await revocations.catch_up()
            return GetCodeResponse(code=codes.code_of(request.tournament_id))
        return await getattr(calls, PUBLIC_METHOD_FOR[type(request)].name)(SECRET_HOLDER, request)

    return ask
