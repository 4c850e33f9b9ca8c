"""Who is calling."""

from dataclasses import dataclass

from rentier.v1.identity_pb2 import Role


@dataclass(frozen=True, kw_only=True)
class Identity:
    """What a valid token says. With no `event_id` it covers all events."""

    token_id: str
    role: Role
    event_id: str = ""
    player_id: str = ""
    name: str = ""
    issued_ms: int
    expires_ms: int
    renewable: bool = False

    @property
    def holder(self) -> str:
        """What limits are counted by, and webhooks owned by. A sheet's ids are unique only within their event."""
        return f"{self.event_id}/{self.player_id}" if self.player_id else self.token_id

    def covers(self, event_id: str) -> bool:
        return self.event_id in ("", event_id)
