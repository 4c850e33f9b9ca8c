"""Parses untrusted TOML, within limits, and explains a syntax error."""

import re
import tomllib
from typing import Any

MOST_DEPTH = 20
_MOST_BITS = 128
# The parser's time grows with the square of a dotted key's parts: 20,000 of them take it many seconds.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{2 * MOST_DEPTH}}}""")
_TOO_DEEP = f"it is nested more than {MOST_DEPTH} deep"
# By what the faulty line holds. The first that fits is given.
_ADVICE = {
    "^```": "remove the line of backticks",
    r"^[^\"']*[“”„‘’]|[“”’]\s*$": "use straight quotes in place of curly ones",
    "[\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]": "retype the line, which has a non-breaking or invisible space",
    r"\\": "write a path with / in place of \\",
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?!:)": "a time needs its seconds, as in 14:30:00",
    r"=\s*[^\s\"'\[{]": 'text and times such as "90s" go in quotes, and true and false in small letters',
}


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError`, whose message is a clause that names the line of a syntax error."""
    if _DEEP_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explained(str(error), text)) from None
    except ValueError:  # Python will not read thousands of digits
        raise ValueError("a number is too large") from None
    _check(document, (), 0)
    return document


def _explained(message: str, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    message = message.replace("at end of document", f"at line {len(lines)}")
    found = re.search(r"\(at line (\d+)[^(]*$", message)
    line = lines[min(int(found[1]), len(lines)) - 1] if found else ""
    advice = next((f"; {words}" for sign, words in _ADVICE.items() if re.search(sign, line)), "")
    return (message if len(message) < 200 else f"{message[:150]}…{message[-40:]}") + advice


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
