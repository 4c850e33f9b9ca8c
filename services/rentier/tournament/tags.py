"""Keyed hashes of an entrant's e-mail address and id, by which the host knows them again in a public log."""

import hmac
from typing import NamedTuple

from rentier.records.keys import HostKey
from rentier.text.names import name_words, without_number
from rentier.v1.act_pb2 import Signup

_TAG_BYTES = 16


class Tags(NamedTuple):
    """Each is empty where the sheet gave none."""

    address: bytes = b""
    id: bytes = b""


class Tagger:
    """Its secret is not the tournament's, which is published at the close and would let anybody test a guess."""

    def __init__(self, key: HostKey, tournament_id: str) -> None:
        self._secret = key.derive(f"entrant tags/{tournament_id}")

    def tags(self, signup: Signup | None, name: str = "") -> Tags:
        """`name` stands in for the signup's own, which may have a player's id added to it."""
        if signup is None or not (signup.address_digest or signup.id_digest):
            return Tags()
        # With the name, so that the log does not show who shares an address.
        words = name_words(without_number(name or signup.name)).encode()
        return Tags(self._tag(b"address", words, signup.address_digest), self._tag(b"id", words, signup.id_digest))

    def _tag(self, kind: bytes, name: bytes, digest: bytes) -> bytes:
        return hmac.digest(self._secret, b"\0".join([kind, name, digest]), "sha256")[:_TAG_BYTES] if digest else b""
