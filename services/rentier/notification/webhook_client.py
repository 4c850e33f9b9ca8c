"""The interface through which the service posts webhooks. `http_client.py` implements it."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class UndeliveredError(Exception):
    """No answer came. The sentence is shown to the webhook's owner."""


class Answer(NamedTuple):
    status: int
    retry_after_ms: int | None = None


class WebhookClient(Protocol):
    async def refusal(self, url: str) -> str:
        """Why nothing would be posted there, or else empty. It contacts no receiver."""

    async def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Answer:
        """Returns the receiver's answer, or raises `UndeliveredError`, within a bounded time."""
