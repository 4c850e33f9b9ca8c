"""Makes and recognises the ids of players and of tokens. An id's first letter says where it comes from."""

import base64
import hashlib
import json
import re

ID_BYTES = 10
_OUTSIDE, _GUEST = "o", "g"
_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_OF_A_SHEET = re.compile(r"p[0-9]+")
_OF_A_PLAYER = re.compile(r"a[a-z2-7]{16}|o[a-z2-7]{24}|p[0-9]+")
_OF_A_TOKEN = re.compile(r"(ta?[a-z2-7]{16}|o[a-z2-7]{24})(\.t[a-z2-7]{16}|_[0-9]+)?")
_OF_A_LATER_TOKEN = re.compile(r"(.+)_([1-9][0-9]{0,8})")


def account_id(unique: bytes) -> str:
    return "a" + letters(unique)


def token_id(unique: bytes) -> str:
    return "t" + letters(unique)


def guest_token_id(unique: bytes) -> str:
    return _GUEST + letters(unique)


def is_of_a_guest(id_: str) -> bool:
    return id_.startswith(_GUEST)


def deputy_id(issuer_id: str, own_id: str) -> str:
    return f"{issuer_id}.{own_id}"


def nth_token_id(first_id: str, number: int) -> str:
    """The id of one of several tokens that are issued together."""
    return f"{first_id}_{number}" if number else first_id


def split_token_id(id_: str) -> tuple[str, int]:
    """The reverse of `nth_token_id`."""
    found = _OF_A_LATER_TOKEN.fullmatch(id_)
    return (found[1], int(found[2])) if found else (id_, 0)


def registered_token_id(player_id: str) -> str:
    """The id of the token that a player gets by registering with an event's code."""
    return f"t{player_id}"


def outside_id(*parts: str) -> str:
    """A hash, since an issuer's subject may be an e-mail address. It has no key, so a new secret changes no id."""
    return _OUTSIDE + letters(hashlib.sha256(json.dumps(parts).encode()).digest(), 15)


def issuer_of(id_: str) -> str:
    """The token that has appointed this one, if this is a deputy's."""
    return id_.rpartition(".")[0]


def is_outside(id_: str) -> bool:
    return id_.startswith(_OUTSIDE) and not issuer_of(id_)


def is_of_a_sheet(player_id: str) -> bool:
    """Such an id means somebody else in each event."""
    return bool(_OF_A_SHEET.fullmatch(player_id))


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def looks_like_a_player(text: str) -> bool:
    return bool(_OF_A_PLAYER.fullmatch(text))


def looks_like_a_token(text: str) -> bool:
    return bool(_OF_A_TOKEN.fullmatch(text))


def letters(unique: bytes, length_bytes: int = ID_BYTES) -> str:
    return base64.b32encode(unique[:length_bytes]).decode().lower()
