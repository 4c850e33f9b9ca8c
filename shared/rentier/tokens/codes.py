"""An event's code, as it is written and as people type it: its id, and then letters that only the host can derive."""

import unicodedata

# No two of them look alike.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_GROUPS, _GROUP_LETTERS = 3, 4
_LONGEST_TYPED = 200
# An event's id has no 0, 1 or 8, so they stand for the letters that they look like.
_LOOKALIKES = str.maketrans("018", "olb")


def write_code(event_id: str, mac: bytes) -> str:
    number, base = int.from_bytes(mac), len(_ALPHABET)
    proof = "".join(_ALPHABET[number // base**place % base] for place in range(_GROUPS * _GROUP_LETTERS))
    return "-".join([event_id, *(proof[at : at + _GROUP_LETTERS] for at in range(0, len(proof), _GROUP_LETTERS))])


def read_code(typed: str) -> tuple[list[str], str]:
    """The events that may be meant, and the letters after the event."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed[:_LONGEST_TYPED]).lower()))
    event_id, proof = plain[: -_GROUPS * _GROUP_LETTERS], plain[-_GROUPS * _GROUP_LETTERS :]
    return [event_id, event_id.translate(_LOOKALIKES)] if event_id else [], proof
