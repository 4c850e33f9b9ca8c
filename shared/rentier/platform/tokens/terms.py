"""Decides what a new token says and how long it lasts, within the rights of its issuer."""

from dataclasses import replace

from rentier.errors import ForbiddenError, InputError, LimitError
from rentier.platform.tokens.identity import ROLES, Identity
from rentier.platform.tokens.ids import deputy_id, is_id, is_of_a_sheet, issuer_of
from rentier.records.ids import event_of, is_a_game_id
from rentier.text.names import tidy_name
from rentier.v1.identity_pb2 import ROLE_PLAYER, IssueTokenRequest

DAY_S = 24 * 3600
USUAL_LIFE_S = 30 * DAY_S
# Also how long a revocation has to be kept.
LONGEST_LIFE_S = 366 * DAY_S
LONGEST_FROM_A_DIRECTOR_S = 90 * DAY_S


def identity_for(request: IssueTokenRequest, token_id: str, now_ms: int) -> Identity:
    """A player who is given only by name has no id yet; the account service fills it in."""
    event_id, name, life_s = event_of(request.event_id), tidy_name(request.name), request.life_s or USUAL_LIFE_S
    if request.role not in ROLES.values():
        raise InputError(f"A token needs a role: {', '.join(ROLES)}.")
    if request.event_id and not is_id(event_id):
        raise InputError(f"{request.event_id[:80]!r} is not the id of an event.")
    if life_s > LONGEST_LIFE_S:
        raise LimitError(f"A token lasts at most {LONGEST_LIFE_S // DAY_S} days.", "TOKEN_LIFE_LIMIT")
    if request.player_id and request.role != ROLE_PLAYER:
        raise InputError("Only a player's token names a player.")
    if request.player_id:
        require_a_player(request.player_id, event_id)
    elif request.role == ROLE_PLAYER and not name:
        raise InputError("A player's token needs the player's name or id.")
    return Identity(
        token_id=token_id,
        role=request.role,
        event_id=event_id,
        game_id=request.event_id if request.player_id and is_a_game_id(request.event_id) else "",
        player_id=request.player_id,
        name=name,
        issued_ms=now_ms,
        expires_ms=now_ms + life_s * 1000,
        renewable=not request.fixed_life,
    )


def within_rights(issuer: Identity, who: Identity) -> Identity:
    """The new token, cut down to what its issuer may give. Nobody outlasts a fixed life by issuing another token."""
    who = replace(who, issuer_id=issuer.token_id)
    if issuer.has_every_right:
        return who
    if who.life_ms > LONGEST_FROM_A_DIRECTOR_S * 1000:
        days = LONGEST_FROM_A_DIRECTOR_S // DAY_S
        raise LimitError(f"A token that this one issues lasts at most {days} days.", "TOKEN_LIFE_LIMIT")
    if who.is_staff:
        if issuer_of(issuer.token_id):
            raise ForbiddenError("A director's deputy cannot appoint another.")
        who = replace(who, token_id=deputy_id(issuer.token_id, who.token_id))
    if who.is_staff or not issuer.renewable:
        return replace(who, expires_ms=min(who.expires_ms, issuer.expires_ms), renewable=False)
    return who


def require_a_player(player_id: str, event_id: str) -> None:
    if not is_id(player_id):
        raise InputError(f"{player_id[:80]!r} is not the id of a player.")
    if is_of_a_sheet(player_id) and not event_id:
        raise InputError(f"Every sheet has an entrant {player_id}, so name the event too.")
