"""Loads an outside issuer's keys from a file or an https address. Either may block."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rentier.errors import InputError, UnavailableError
from rentier.files import at_home
from rentier.platform.tokens.public_keys import PublicKey, read_public_keys

_TIMEOUT_S = 3
_MOST_BYTES = 1 << 20

KeySource = Callable[[], list[PublicKey]]


def key_source(setting: str) -> KeySource:
    """A file is read at once, so that a wrong one stops the start. An issuer that is down does not."""
    if setting.lower().startswith("https://"):
        return partial(_fetch, setting)
    if "://" in setting:
        raise InputError("RENTIER_ISSUER_KEYS must be a file, or an address that starts with https://.")
    _read(path := at_home(setting))
    return partial(_read, path)


def _read(path: Path) -> list[PublicKey]:
    try:
        return read_public_keys(path.read_bytes(), f"The issuer's key file {path}")
    except OSError as error:
        raise InputError(f"The issuer's key file {path} cannot be read ({error.strerror}).") from None


def _fetch(url: str) -> list[PublicKey]:
    import httpx  # few servers need it here, and every command would pay for the import

    data, give_up = b"", time.monotonic() + _TIMEOUT_S
    try:
        with httpx.stream("GET", url, timeout=_TIMEOUT_S) as response:
            if response.status_code != httpx.codes.OK:
                raise UnavailableError(f"{url} answers with the status {response.status_code}.")
            for chunk in response.iter_bytes():
                if len(data := data + chunk) > _MOST_BYTES or time.monotonic() > give_up:
                    raise UnavailableError(f"The answer of {url} is too long or too slow.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise UnavailableError(f"{url} cannot be fetched ({error}).") from None
    return read_public_keys(data, url)
