"""Splits a sheet's entrants into requests of a size that the server takes, with addresses and ids hashed."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from rentier.reports.sheets.sheet import SheetEntrant
from rentier.text.names import name_words
from rentier.v1.act_pb2 import Signup

_MOST_IN_A_BATCH = 500
# A request may have 256 KiB, of which a tournament's edition may take 200.
_USUAL_BYTES = 25_000
_MOST_BYTES = 50_000
_DIGEST_BYTES = 16


class SignupBatch(NamedTuple):
    entrants: list[SheetEntrant]
    signups: list[Signup]


def signup_of(entrant: SheetEntrant, name: str) -> Signup:
    signup = Signup(name=name, bot=entrant.bot or "", club=entrant.club, rating=entrant.rating)
    signup.address_digest, signup.id_digest = _digest(entrant.address), _digest(entrant.id)
    signup.id_is_serial = entrant.id_is_serial
    return signup


def in_batches(entrants: Iterable[SheetEntrant]) -> Iterator[SignupBatch]:
    """Namesakes go together and without their numbers, which are for the server to give."""
    namesakes: dict[str, list[SheetEntrant]] = {}
    for entrant in entrants:
        namesakes.setdefault(name_words(entrant.name.partition("(")[0]), []).append(entrant)
    batch, size_bytes = SignupBatch([], []), 0
    for group in namesakes.values():
        for place, entrant in enumerate(sorted(group, key=lambda each: each.order)):
            is_full = len(batch.entrants) >= _MOST_IN_A_BATCH or size_bytes > _USUAL_BYTES
            if (is_full and not place) or size_bytes > _MOST_BYTES:
                yield batch
                batch, size_bytes = SignupBatch([], []), 0
            batch.entrants.append(entrant)
            batch.signups.append(signup_of(entrant, entrant.name))
            size_bytes += batch.signups[-1].ByteSize() + 3  # with its tag and length
    if batch.entrants:
        yield batch


def _digest(text: str) -> bytes:
    return sha256(text.encode(errors="replace")).digest()[:_DIGEST_BYTES] if text else b""
