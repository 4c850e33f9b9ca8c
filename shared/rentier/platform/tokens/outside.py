"""Checks the tokens of an outside issuer, so that a company can keep its own accounts."""

from contextlib import suppress
from typing import Any

import jwt

from rentier.errors import InputError, UnauthenticatedError, UnavailableError
from rentier.platform.tokens.identity import ROLES, Identity
from rentier.platform.tokens.ids import is_id, outside_id
from rentier.platform.tokens.key_cache import KeyCache
from rentier.platform.tokens.key_sources import KeySource
from rentier.platform.tokens.public_keys import ALGORITHMS, PublicKey
from rentier.platform.tokens.signing import UNTIMED
from rentier.platform.tokens.terms import DAY_S, LONGEST_LIFE_S
from rentier.records.ids import event_of
from rentier.text.names import tidy_name
from rentier.v1.identity_pb2 import ROLE_PLAYER

_CLOCK_SKEW_MS = 60_000
_LAST_SECOND = 10**11
_NAME_CLAIMS = ("rentier_name", "preferred_username", "name")


class OutsideIssuer:
    def __init__(self, issuer: str, audience: str, keys: KeySource) -> None:
        self._issuer, self._audience, self._keys = issuer, audience, KeyCache(keys)

    async def verify(self, token: str, now_ms: int) -> Identity:
        if jwt.decode(token, options={"verify_signature": False}).get("iss") != self._issuer:
            raise UnauthenticatedError("The token's issuer is not one that this server accepts.")
        tries = self._keys.tries
        if claims := self._decode(token, await self._keys.current()):
            return self._identity(claims, now_ms)
        if claims := self._decode(token, keys := await self._keys.newest()):
            return self._identity(claims, now_ms)
        if _may_have_a_new_key(token, keys) and not self._keys.was_loaded_after(tries):
            raise UnavailableError("The token fits no known key of its issuer, and newer ones cannot be had just now.")
        raise UnauthenticatedError("The token is not signed by any key of its issuer.")

    def _decode(self, token: str, keys: list[PublicKey]) -> dict[str, Any] | None:
        header = jwt.get_unverified_header(token)
        for key_id, key, algorithms in keys:
            if header.get("alg") in algorithms and key_id in (None, header.get("kid", key_id)):
                try:
                    return jwt.decode(token, key, algorithms, UNTIMED, audience=self._audience, issuer=self._issuer)
                except jwt.InvalidSignatureError:
                    continue
                except (jwt.InvalidAudienceError, jwt.MissingRequiredClaimError):
                    raise _wrong("aud", "name this server") from None
        return None

    def _identity(self, claims: dict[str, Any], now_ms: int) -> Identity:
        subject, role, event = claims.get("sub"), claims.get("rentier_role", "player"), claims.get("rentier_event", "")
        if not subject:
            raise _wrong("sub", "name its holder")
        if not isinstance(role, str) or role not in ROLES:
            raise _wrong("rentier_role", f"be one of {', '.join(ROLES)}")
        # An empty claim is more likely a fault in the issuer than a grant of every event.
        if "rentier_event" in claims and not (isinstance(event, str) and is_id(event_of(event))):
            raise _wrong("rentier_event", "be the id of an event, or be left out")
        issued_ms, expires_ms = _life(claims, now_ms)
        person = outside_id(self._issuer, subject)
        return Identity(
            # The same in each token that the issuer gives them, so their limits and webhooks carry over.
            token_id=outside_id(self._issuer, subject, role, event_of(event)),
            role=ROLES[role],
            event_id=event_of(event),
            player_id=person if ROLES[role] == ROLE_PLAYER else "",
            name=_public_name(claims) or f"Player {person[1:7]}",
            issued_ms=issued_ms,
            expires_ms=expires_ms,
            untraced=True,
        )


def _may_have_a_new_key(token: str, keys: list[PublicKey]) -> bool:
    header = jwt.get_unverified_header(token)
    names_a_known_key = "kid" in header and any(key.key_id == header["kid"] for key in keys)
    return header.get("alg") in ALGORITHMS and not names_a_known_key


def _life(claims: dict[str, Any], now_ms: int) -> tuple[int, int]:
    """When the token was issued and expires. Without `iat` it counts as older than any revocation."""
    issued_ms, expires_ms = _time_ms(claims, "iat", 0), _time_ms(claims, "exp", None)
    if max(issued_ms, _time_ms(claims, "nbf", 0)) > now_ms + _CLOCK_SKEW_MS:
        raise UnauthenticatedError("The token is not valid yet.")
    if expires_ms - (issued_ms or now_ms) > LONGEST_LIFE_S * 1000:
        raise _wrong("exp", f"be within {LONGEST_LIFE_S // DAY_S} days of its issue")
    return issued_ms, expires_ms


def _time_ms(claims: dict[str, Any], name: str, default: int | None) -> int:
    seconds = claims.get(name, default)
    if not isinstance(seconds, int | float) or not 0 <= seconds < _LAST_SECOND:
        raise _wrong(name, "be a time in seconds since 1970")
    return int(seconds * 1000)


def _public_name(claims: dict[str, Any]) -> str:
    """The first name with no @. It goes into sealed logs, and some issuers put an e-mail address in these claims."""
    for given in map(claims.get, _NAME_CLAIMS):
        with suppress(InputError, UnicodeEncodeError):
            if isinstance(given, str) and b"@" not in given.encode() and (name := tidy_name(given)):
                return name
    return ""


def _wrong(claim: str, must: str) -> UnauthenticatedError:
    return UnauthenticatedError(f"The token's claim {claim} must {must}.")
