"""The interface through which the service posts webhooks. `http_client.py` implements it."""

from collections.abc import Mapping
from typing import Protocol


class UndeliveredError(Exception):
    """No answer came. The sentence is shown to the webhook's owner."""


class WebhookClient(Protocol):
    async def refusal(self, url: str) -> str:
        """Why nothing would be posted there, or else empty. It contacts no receiver."""

    async def post(self, url: str, headers: Mapping[str, str], body: bytes) -> int:
        """Returns the answer's status, or raises `UndeliveredError`, within a bounded time."""
