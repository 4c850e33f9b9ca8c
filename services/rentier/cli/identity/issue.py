"""`rentier token` and `rentier code`."""

import re
import sys
from dataclasses import dataclass
from datetime import UTC, datetime

from rentier.cli.identity.players import about_an_event, require_an_id
from rentier.errors import InputError
from rentier.gateway.identity import find_in_the_event
from rentier.gateway.revocations import Revocations
from rentier.platform.console import say, say_json, warn
from rentier.platform.tokens.codes import Codes
from rentier.platform.tokens.identity import ROLES
from rentier.platform.tokens.terms import DAY_S, LONGEST_LIFE_S
from rentier.server.administering import administer, settings_of
from rentier.server.location import Location
from rentier.server.token_issuers import load_tokens
from rentier.server.wiring import Services
from rentier.v1.account_service_pb2 import WithdrawCodeRequest
from rentier.v1.identity_pb2 import IssueTokenRequest, IssueTokenResponse

_UNITS_S = {"s": 1, "m": 60, "h": 3600, "d": DAY_S, "w": 7 * DAY_S, "y": 365 * DAY_S}


@dataclass(frozen=True)
class TokenOptions:
    role: str
    name: str
    player_id: str
    event: str
    expires: str
    fixed: bool


def issue(wish: TokenOptions, where: Location, as_json: bool) -> None:
    request = _request_for(wish)

    async def ask(services: Services) -> IssueTokenResponse:
        await find_in_the_event(services.tournament, request)
        return await services.account.issue_token(request)

    issued = administer(where, ask)
    grant = issued.grant
    expires = datetime.fromtimestamp(grant.expires_ms // 1000, UTC)
    if as_json:
        says = {"id": grant.token_id, "role": wish.role, "event": grant.event_id, "player": grant.player_id}
        life = {"expires": expires.isoformat(), "renewable": grant.renewable}
        say_json({"token": issued.token, **says, "name": grant.name, **life})
        return
    say(issued.token)
    if sys.stderr.isatty():
        warn(f"Its id is {grant.token_id}, and it expires on {expires:%Y-%m-%d at %H:%M} UTC.")


def print_code(event: str, replace: bool, where: Location, as_json: bool) -> None:
    async def derive(services: Services, event_id: str) -> dict[str, str]:
        await (revocations := Revocations(services.account)).catch_up()
        if replace:
            order = WithdrawCodeRequest(event_id=event_id, number=revocations.codes_withdrawn(event_id))
            revocations.note((await services.account.withdraw_code(order)).revocation)
        codes = Codes(load_tokens(settings_of(where)), revocations.codes_withdrawn)
        return {"event": event_id, "code": codes.code_of(event_id)}

    if not event:
        raise InputError("Name the event.")
    found = about_an_event(event, where, derive)
    if as_json:
        say_json(found)
    else:
        say(found["code"])


def _request_for(wish: TokenOptions) -> IssueTokenRequest:
    if wish.player_id:
        require_an_id(wish.player_id)
    elif wish.role == "player" and not wish.name.strip():
        raise InputError("A player's token needs --name, or --player with their id.")
    return IssueTokenRequest(
        role=ROLES[wish.role],
        event_id=wish.event.strip().lower() or wish.event,
        name=wish.name,
        player_id=wish.player_id,
        life_s=_seconds(wish.expires),
        fixed_life=wish.fixed,
    )


def _seconds(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,12}) ?([smhdwy])", text.strip())
    if not found or not 0 < (life_s := int(found[1]) * _UNITS_S[found[2]]) <= LONGEST_LIFE_S:
        raise InputError(f"--expires needs a time from 1s to 1y, such as 90m, 12h or 30d, and not {text!r}.")
    return life_s
