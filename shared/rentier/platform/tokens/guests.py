"""Makes tokens for guests, who use the web app without one."""

from typing import Literal

from rentier.errors import UnauthenticatedError
from rentier.platform.clock import Clock
from rentier.platform.tokens.identity import Identity
from rentier.platform.tokens.ids import guest_token_id
from rentier.platform.tokens.signing import Tokens
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_SPECTATOR, Role

_LIFE_MS = 24 * 3600 * 1000


class Guests:
    """None of these tokens leaves the process."""

    def __init__(self, tokens: Tokens, clock: Clock, may: Literal["play", "watch", "nothing"]) -> None:
        self.may = may
        self._tokens, self._clock = tokens, clock

    def spectator(self, holder: str) -> str:
        """Limits are counted for each `holder`."""
        if self.may == "nothing":
            raise UnauthenticatedError("This server shows its games only to those with a link.", "TOKEN_MISSING")
        return self._token(ROLE_SPECTATOR, holder)

    def maker_of_games(self, holder: str) -> str:
        if self.may != "play":
            raise UnauthenticatedError("On this server it takes a player's link to start a game.", "TOKEN_MISSING")
        return self._token(ROLE_DIRECTOR, holder)

    def _token(self, role: Role, holder: str) -> str:
        id_, now_ms = guest_token_id(self._tokens.derive("guest", str(role), holder)), self._clock()
        return self._tokens.sign(Identity(token_id=id_, role=role, issued_ms=now_ms, expires_ms=now_ms + _LIFE_MS))
