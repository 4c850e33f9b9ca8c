"""Signs and checks tokens, and derives the codes of events. Private."""

from rentier.platform.tokens.identity import Identity
from rentier.platform.tokens.signing import Tokens

__all__ = ["Identity", "Tokens"]
