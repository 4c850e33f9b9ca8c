"""Signed tokens, and the codes of events. Private."""

from rentier.platform.tokens.identity import Identity
from rentier.platform.tokens.signing import Tokens

__all__ = ["Identity", "Tokens"]
