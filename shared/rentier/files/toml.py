"""Parsing TOML that anybody may have written."""

import re
import tomllib
from typing import Any

MOST_DEPTH = 20
_MOST_BITS = 128
# The parser's time grows with the square of a dotted key's parts: 20,000 of them take it many seconds.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{2 * MOST_DEPTH}}}""")
_TOO_DEEP = f"it is nested more than {MOST_DEPTH} deep"


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError`, with a clause."""
    if _DEEP_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:  # Python will not read thousands of digits
        raise ValueError("a number is too large") from None
    _check(document, (), 0)
    return document


def _check(value: object, path: tuple[str, ...], depth: int) -> None:
    if depth > MOST_DEPTH:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, dict):
        for key, each in value.items():
            _check(each, (*path, key), depth + 1)
    elif isinstance(value, list):
        for each in value:
            _check(each, path, depth + 1)
    elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise ValueError(f"a number in {'.'.join(path)} is too large")
