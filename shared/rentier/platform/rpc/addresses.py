"""Parses an address that is given as HOST:PORT."""

import re

from rentier.errors import InputError


def split_address(address: str, option: str) -> tuple[str, int]:
    parts = re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})", address.strip())
    if parts is None or int(parts[2]) > 65535:
        raise InputError(f"{option} takes HOST:PORT, such as 127.0.0.1:7600, not {address!r}.")
    return parts[1], int(parts[2])
