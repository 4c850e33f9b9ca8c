"""Derives and checks an event's code: the event's id, and then letters that only the secret's holder can derive."""

import hmac
import unicodedata
from collections.abc import Callable

from rentier.errors import ForbiddenError
from rentier.platform.tokens.signing import Tokens
from rentier.records import ids

# No two of them look alike.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_GROUPS, _GROUP_LETTERS = 3, 4
_LONGEST_TYPED = 200
# An event's id has no 0, 1 or 8, so they stand for the letters that they look like.
_LOOKALIKES = str.maketrans("018", "olb")


class Codes:
    """`withdrawn` says how many of an event's codes have been withdrawn."""

    def __init__(self, tokens: Tokens, withdrawn: Callable[[str], int]) -> None:
        self._tokens, self._withdrawn = tokens, withdrawn

    def code_of(self, event_id: str) -> str:
        event_id = ids.event_of(event_id)
        number = self._withdrawn(event_id)
        return _write(event_id, self._tokens.derive("code", event_id, *([str(number)] if number else [])))

    def event_of(self, code: str) -> str:
        """Raises `ForbiddenError`, with the reason WRONG_CODE."""
        candidates, proof = _read(code)
        for event_id in candidates:
            if hmac.compare_digest(proof.encode(), _read(self.code_of(event_id))[1].encode()):
                return event_id
        raise ForbiddenError(
            "That is not the code of any event, or it has been withdrawn; check it with the organiser.", "WRONG_CODE"
        )


def _write(event_id: str, mac: bytes) -> str:
    number, base = int.from_bytes(mac), len(_ALPHABET)
    proof = "".join(_ALPHABET[number // base**place % base] for place in range(_GROUPS * _GROUP_LETTERS))
    return "-".join([event_id, *(proof[at : at + _GROUP_LETTERS] for at in range(0, len(proof), _GROUP_LETTERS))])


def _read(typed: str) -> tuple[list[str], str]:
    """The events that may be meant, and the letters after the event."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:_LONGEST_TYPED]).lower()))
    event_id, proof = plain[: -_GROUPS * _GROUP_LETTERS], plain[-_GROUPS * _GROUP_LETTERS :]
    return [event_id, event_id.translate(_LOOKALIKES)] if event_id else [], proof
