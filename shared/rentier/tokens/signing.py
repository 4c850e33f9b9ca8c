"""Making and checking tokens."""

from rentier.runtime.clock import Clock
from rentier.tokens.identity import Identity


class Tokens:
    def __init__(self, secret: bytes, clock: Clock) -> None:
        raise NotImplementedError

    def sign(self, identity: Identity) -> str:
        raise NotImplementedError

    async def verify(self, token: str) -> Identity:
        """Raises `UnauthenticatedError`, with the reason TOKEN_EXPIRED or TOKEN_INVALID."""
        raise NotImplementedError

    def code_of(self, event_id: str) -> str:
        raise NotImplementedError

    def event_of(self, code: str) -> str:
        """Raises `ForbiddenError`, with the reason WRONG_CODE."""
        raise NotImplementedError
