"""Runs `rentier token` and `rentier code`, which print a new token and an event's code."""

import re
import sys
from datetime import UTC, datetime

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.identity.connecting import call, event_id_of
from rentier.errors import InputError
from rentier.platform.console import say, say_json, tell, warn
from rentier.platform.tokens.identity import ROLE_NAMES, ROLES
from rentier.platform.tokens.ids import looks_like_a_player
from rentier.platform.tokens.terms import DAY_S, LONGEST_LIFE_S
from rentier.v1.director_pb2 import GetCodeRequest
from rentier.v1.identity_pb2 import IssueTokenRequest, ReplaceCodeRequest

_UNITS_S = {"s": 1, "m": 60, "h": 3600, "d": DAY_S, "w": 7 * DAY_S, "y": 365 * DAY_S}


def issue(request: IssueTokenRequest, access: DirectorAccess) -> None:
    issued = call(access, request.event_id, lambda ask: ask(request), may_begin_a_folder=True)
    grant = issued.grant
    expires = datetime.fromtimestamp(grant.expires_ms // 1000, UTC)
    if access.as_json:
        role = ROLE_NAMES[request.role]
        says = {"id": grant.token_id, "role": role, "event": grant.event_id, "player": grant.player_id}
        life = {"expires": expires.isoformat(), "renewable": grant.renewable}
        say_json({"token": issued.token, **says, "name": grant.name, **life})
        return
    say(issued.token)
    if sys.stderr.isatty():
        warn(f"Its id is {grant.token_id}, and it expires on {expires:%Y-%m-%d at %H:%M} UTC.")


def print_code(event: str, replace: bool, access: DirectorAccess) -> None:
    if not (event_id := event_id_of(event)):
        raise InputError("Name the event.")
    request = ReplaceCodeRequest(event_id=event_id) if replace else GetCodeRequest(tournament_id=event_id)
    code = call(access, event_id, lambda ask: ask(request)).code
    tell(access.as_json, {"event": event_id, "code": code}, code)


def request_for(role: str, name: str, player_id: str, event: str, expires: str, fixed: bool) -> IssueTokenRequest:
    if player_id and not looks_like_a_player(player_id):
        raise InputError(f"{player_id[:80]!r} is not a player's id; give a name with --name.")
    if role == "player" and not (player_id or name.strip()):
        raise InputError("A player's token needs --name, or --player with their id.")
    return IssueTokenRequest(
        role=ROLES[role],
        event_id=event_id_of(event),
        name=name,
        player_id=player_id,
        life_s=_seconds(expires),
        fixed_life=fixed,
    )


def _seconds(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,12}) ?([smhdwy])", text.strip())
    if not found or not 0 < (life_s := int(found[1]) * _UNITS_S[found[2]]) <= LONGEST_LIFE_S:
        raise InputError(f"--expires needs a time from 1s to 1y, such as 90m, 12h or 30d, and not {text!r}.")
    return life_s
