"""Signs and checks tokens, which are JWTs."""

import hmac
import json
from typing import Any, Protocol

import jwt

from rentier.errors import UnauthenticatedError
from rentier.platform.clock import Clock
from rentier.platform.tokens.identity import ROLE_NAMES, ROLES, Identity
from rentier.platform.tokens.ids import issuer_of

_ALGORITHM = "HS256"
_AUDIENCE = "rentier-gateway"
_LONGEST_TOKEN = 8192
# Times are checked here, since PyJWT would use the system's clock and not the one that is handed in.
UNTIMED: Any = {"verify_exp": False, "verify_iat": False, "verify_nbf": False}


class Issuer(Protocol):
    async def verify(self, token: str, now_ms: int) -> Identity:
        """Checks all but the expiry."""


class Tokens:
    def __init__(self, secret: bytes, clock: Clock, issuer: Issuer | None = None) -> None:
        self._secret, self._clock, self._issuer = secret, clock, issuer
        self._key, self.secret_id = self.derive("tokens"), self.derive("secret id")[:8]

    def derive(self, purpose: str, *parts: str) -> bytes:
        """32 bytes that only a holder of the secret can know, and that reveal nothing of other derived values."""
        return hmac.digest(self._secret, json.dumps(["rentier", purpose, *parts]).encode(), "sha256")

    def sign(self, identity: Identity) -> str:
        claims = {
            "aud": _AUDIENCE,
            "jti": identity.token_id,
            "role": ROLE_NAMES[identity.role],
            "event": identity.event_id,
            "game": identity.game_id,
            "sub": identity.player_id,
            "name": identity.name,
            "iat": identity.issued_ms / 1000,
            "exp": identity.expires_ms / 1000,
            "renewed": identity.renewed_ms,
            "renewable": identity.renewable,
            "by": identity.issuer_id,
            "traced": not identity.untraced,
        }
        return jwt.encode({name: value for name, value in claims.items() if value}, self._key, _ALGORITHM)

    async def verify(self, token: str) -> Identity:
        """Raises `UnauthenticatedError`, with the reason TOKEN_EXPIRED or TOKEN_INVALID.

        It raises `UnavailableError` if the token is an outside issuer's, whose keys cannot be had.
        """
        identity = await self.read(token)
        if identity.expires_ms <= self._clock():
            raise UnauthenticatedError("The token has expired; ask for a new one.", "TOKEN_EXPIRED")
        return identity

    async def read(self, token: str) -> Identity:
        """What a genuine token says, even if it has expired."""
        try:
            if len(token) > _LONGEST_TOKEN or not token.isascii():
                raise jwt.DecodeError
            if self._issuer and jwt.get_unverified_header(token).get("alg") != _ALGORITHM:
                return await self._issuer.verify(token, self._clock())
            claims = jwt.decode(token, self._key, [_ALGORITHM], UNTIMED, audience=_AUDIENCE)
        except (jwt.InvalidTokenError, RecursionError):
            raise UnauthenticatedError("The token is not whole, or was not made for this server.") from None
        return Identity(
            token_id=claims.get("jti", ""),
            role=ROLES[claims["role"]],
            event_id=claims.get("event", ""),
            game_id=claims.get("game", ""),
            player_id=claims.get("sub", ""),
            name=claims.get("name", ""),
            issued_ms=round(claims.get("iat", 0) * 1000),
            expires_ms=round(claims.get("exp", 0) * 1000),
            renewed_ms=claims.get("renewed", 0),
            renewable=claims.get("renewable", False),
            issuer_id=claims.get("by", issuer_of(claims.get("jti", ""))),
            untraced=not claims.get("traced", False),
        )
