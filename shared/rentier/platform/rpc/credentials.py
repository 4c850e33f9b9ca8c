"""Makes and checks the tokens of internal calls, which prove that the caller holds the cluster's secret.

The secret itself is never sent. A token is good for a few minutes by the server's clock. A server tells its time to a
caller whose clock differs by more, and the caller then dates its tokens by that.
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import jwt

from rentier.errors import InputError
from rentier.platform.clock import system_clock

# The audiences of a call's token, and of a server's time.
_CALL, _TIME = "rentier-cluster", "rentier-cluster-time"
_TIME_NOTE = "rentier-time"
_LIFE_S = 60
_CLOCK_SKEW_S = 120
_LEAST_SECRET_BYTES = 32


class Credentials:
    def __init__(self, secret_file: Path) -> None:
        try:
            self.secret = secret_file.read_bytes().removeprefix(b"\xef\xbb\xbf").strip()
        except OSError as error:
            raise InputError(
                f"The cluster's secret {secret_file} cannot be read ({error.strerror}). "
                "Name it with RENTIER_SECRET_FILE, or restore it from a backup. "
                "Without a backup, stop the server and run `rentier keys --replace-lost`; "
                "for a new cluster, run `rentier keys`. "
                "A command that has the option --token takes a token in place of the secret."
            ) from None
        if len(self.secret) < _LEAST_SECRET_BYTES:
            raise InputError(f"The cluster's secret {secret_file} needs at least {_LEAST_SECRET_BYTES} characters.")

    def header(self, offset_s: int = 0) -> tuple[str, str]:
        """For a server whose clock is that far ahead of this one."""
        return "authorization", f"Bearer {_sign(self.secret, _CALL, _now_s() + offset_s + _LIFE_S)}"

    def admits(self, header: str | bytes) -> bool:
        expiry_s = self._expiry_s(header)
        return expiry_s is not None and abs(expiry_s - _LIFE_S - _now_s()) <= _LIFE_S + _CLOCK_SKEW_S

    def has_made(self, header: str | bytes) -> bool:
        """Whether the token was made with the secret, at whatever time."""
        return self._expiry_s(header) is not None

    def time_notes(self, header: str | bytes) -> tuple[tuple[str, str], ...]:
        """What to send with a refusal: the time here, if the caller has the secret."""
        return ((_TIME_NOTE, _sign(self.secret, _TIME, _now_s())),) if self.has_made(header) else ()

    def offset_s(self, notes: Mapping[str, str | bytes]) -> int | None:
        """How far ahead the clock is of the server that refused a call with these notes. None if they do not say."""
        time_s = _read(self.secret, _TIME, str(notes.get(_TIME_NOTE, "")))
        return None if time_s is None else time_s - _now_s()

    def _expiry_s(self, header: str | bytes) -> int | None:
        return _read(self.secret, _CALL, str(header).removeprefix("Bearer "))


def _now_s() -> int:
    return system_clock() // 1000


# Tokens count in whole seconds, so all the calls of one second can share the work.


@lru_cache(maxsize=32)
def _sign(secret: bytes, audience: str, expiry_s: int) -> str:
    return jwt.encode({"aud": audience, "exp": expiry_s}, secret, "HS256")


@lru_cache(maxsize=32)
def _read(secret: bytes, audience: str, token: str) -> int | None:
    """Its expiry, if it was made with the secret."""
    try:
        claims = jwt.decode(token, secret, ["HS256"], {"require": ["exp"], "verify_exp": False}, audience=audience)
    except jwt.InvalidTokenError:
        return None
    return int(claims["exp"])
