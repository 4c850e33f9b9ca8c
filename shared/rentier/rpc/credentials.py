"""Who may call: whoever holds the cluster's secret. The secret itself never travels."""

import time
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
        token = jwt.encode({"aud": _AUDIENCE, "exp": int(time.time()) + _LIFE_S}, self.secret, "HS256")
        return "authorization", f"Bearer {token}"

    def admits(self, header: str | bytes) -> bool:
        token, options = str(header).removeprefix("Bearer "), {"require": ["exp"]}
        try:
            jwt.decode(token, self.secret, ["HS256"], options, audience=_AUDIENCE, leeway=_CLOCK_SKEW_S)  # type: ignore[arg-type]
        except jwt.InvalidTokenError:
            return False
        return True
