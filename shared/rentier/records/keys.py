"""The host's keys, which seal logs and wrap each tournament's secret."""

import hmac
from collections.abc import Sequence

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey


class HostKey:
    def __init__(self, private: Ed25519PrivateKey) -> None:
        self._private = private
        self.public = private.public_key().public_bytes_raw()

    def sign(self, digest: bytes) -> bytes:
        return self._private.sign(digest)

    def mask(self, secret: bytes, commitment: bytes) -> bytes:
        """Wraps a secret, or unwraps it. The pad is never used twice, as it follows from the secret's commitment."""
        pad = hmac.digest(self._private.private_bytes_raw(), b"rentier wrap " + commitment, "sha256")
        return bytes(a ^ b for a, b in zip(secret, pad, strict=True))

    def derive(self, label: str) -> bytes:
        """A secret for one purpose, which only a holder of this key can work out."""
        return hmac.digest(self._private.private_bytes_raw(), b"rentier derive " + label.encode(), "sha256")


class Keyring:
    """The newest key signs what is new. Older ones finish what they began."""

    def __init__(self, oldest_first: Sequence[HostKey]) -> None:
        self._keys = {key.public: key for key in oldest_first}

    @property
    def current(self) -> HostKey:
        return next(reversed(self._keys.values()))

    @property
    def public_keys(self) -> list[bytes]:
        return list(self._keys)

    def find(self, public: bytes) -> HostKey | None:
        return self._keys.get(public)


def is_signed(public: bytes, digest: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, digest)
    except (InvalidSignature, ValueError):
        return False
    return True
