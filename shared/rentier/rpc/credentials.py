"""Who may call: whoever holds the cluster's secret. The secret itself never travels."""

import time
from functools import lru_cache
from pathlib import Path

import jwt

from rentier.errors import InputError

_AUDIENCE = "rentier-cluster"
_LIFE_S = 60
_CLOCK_SKEW_S = 120
_LEAST_SECRET_BYTES = 32


class Credentials:
    def __init__(self, secret_file: Path) -> None:
        try:
            self.secret = secret_file.read_bytes().removeprefix(b"\xef\xbb\xbf").strip()
        except OSError as error:
            raise InputError(
                f"The cluster's secret {secret_file} cannot be read ({error.strerror}); "
                "name it with RENTIER_SECRET_FILE, or for a new cluster make it with `rentier keys`. "
                "To read a game, a --token will do."
            ) from None
        if len(self.secret) < _LEAST_SECRET_BYTES:
            raise InputError(f"The cluster's secret {secret_file} needs at least {_LEAST_SECRET_BYTES} characters.")

    def header(self) -> tuple[str, str]:
        return "authorization", _bearer(self.secret, int(time.time()) + _LIFE_S)

    def admits(self, header: str | bytes) -> bool:
        return _holds(self.secret, str(header).removeprefix("Bearer "), int(time.time()))


# Tokens count in whole seconds, so all the calls of one second can share the work.


@lru_cache(maxsize=4)
def _bearer(secret: bytes, expiry_s: int) -> str:
    return f"Bearer {jwt.encode({'aud': _AUDIENCE, 'exp': expiry_s}, secret, 'HS256')}"


@lru_cache(maxsize=32)
def _holds(secret: bytes, token: str, now_s: int) -> bool:
    try:
        jwt.decode(token, secret, ["HS256"], {"require": ["exp"]}, audience=_AUDIENCE, leeway=_CLOCK_SKEW_S)
    except jwt.InvalidTokenError:
        return False
    return True
