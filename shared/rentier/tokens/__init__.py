"""Signed tokens, and the codes of events. Private."""

from rentier.tokens.identity import Identity
from rentier.tokens.signing import Tokens

__all__ = ["Identity", "Tokens"]
