"""Defines `Identity`: who a token's holder is, and what the token covers."""

from dataclasses import dataclass, fields, replace

from rentier.v1.account_service_pb2 import Claims
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_OPERATOR, ROLE_PLAYER, ROLE_SPECTATOR, Grant, Role

ROLES = {"operator": ROLE_OPERATOR, "director": ROLE_DIRECTOR, "player": ROLE_PLAYER, "spectator": ROLE_SPECTATOR}
ROLE_NAMES = {role: name for name, role in ROLES.items()}


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a valid token says. With no `event_id` it covers all events."""

    token_id: str
    role: Role
    event_id: str = ""
    game_id: str = ""  # in the token of a program that the host has started: the one game that it may play
    player_id: str = ""
    name: str = ""
    issued_ms: int  # a renewal keeps it, and so escapes no revocation
    expires_ms: int
    renewed_ms: int = 0
    renewable: bool = False
    issuer_id: str = ""  # of the token that issued this one
    untraced: bool = False  # it comes from an outside issuer, or from a version that kept no record of tokens

    @staticmethod
    def of(claims: Claims) -> "Identity":
        return Identity(**{field.name: getattr(claims, field.name) for field in fields(Identity)})

    def claims(self) -> Claims:
        return Claims(**vars(self))

    @property
    def is_staff(self) -> bool:
        return self.role in (ROLE_DIRECTOR, ROLE_OPERATOR)

    @property
    def has_every_right(self) -> bool:
        return self.role == ROLE_OPERATOR and not self.event_id

    @property
    def holder(self) -> str:
        """What limits are counted by, and webhooks owned by. A sheet's ids are unique only within their event."""
        return f"{self.event_id}/{self.player_id}" if self.player_id else self.token_id

    @property
    def life_ms(self) -> int:
        return self.expires_ms - (self.renewed_ms or self.issued_ms)

    def covers(self, event_id: str) -> bool:
        return self.event_id in ("", event_id)

    def renewed(self, now_ms: int) -> "Identity":
        return replace(self, renewed_ms=now_ms, expires_ms=now_ms + self.life_ms)

    def grant(self) -> Grant:
        return Grant(
            token_id=self.token_id,
            role=self.role,
            event_id=self.event_id,
            player_id=self.player_id,
            name=self.name,
            expires_ms=self.expires_ms,
            renewable=self.renewable,
        )
