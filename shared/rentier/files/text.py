"""Decodes the bytes of a user's file into text. No other module does."""

import codecs
import math
import re
from pathlib import Path
from typing import NamedTuple

UNICODE = ("utf_8", "utf_16", "utf_32")
# Only the two commonest code pages: a list of names is too short to choose among more, and each spoils the others.
USUAL_ENCODINGS = (*UNICODE, "utf_16_le", "utf_16_be", "cp1252", "cp1251")
_SAMPLE_BYTES = 16 * 1024
_LINE_END = re.compile("\r\n?")


class UnreadableTextError(ValueError):
    """The message is a clause, to follow the name of the file."""


class Decoded(NamedTuple):
    """`text` has no byte-order mark, and its lines end in a line feed. `encoding` is such as "utf-8" or "cp1252"."""

    text: str
    encoding: str


def decode(data: bytes, encoding: str | None = None, among: tuple[str, ...] = USUAL_ENCODINGS) -> Decoded:
    """Reads `data` in `encoding`, or else in the likeliest `among` these. Valid UTF-8 is always read as UTF-8.

    The caller tells the user of any other encoding. Raises `LookupError` if `encoding` is not the name of one.
    """
    encoding = codecs.lookup(_likeliest(data, among) if encoding is None else encoding).name
    try:
        text = _LINE_END.sub("\n", data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UnreadableTextError(f"line {line} is not {encoding.upper()}; save the file as UTF-8") from None
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise UnreadableTextError(f"line {line} has a zero byte, which text does not; save the file as UTF-8")
    return Decoded(text, encoding)


def text_of(data: bytes) -> str:
    """The text of a file that must be Unicode, so that nothing is guessed: UTF-8, or another with a byte-order mark."""
    return decode(data, among=UNICODE).text


def text_at(path: Path, most_bytes: int, limit: str) -> str:
    """Reads the file for `text_of`. `limit` names `most_bytes`, such as "the limit of 16 MB"."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise UnreadableTextError(f"it cannot be read ({getattr(error, 'strerror', error)})") from None
    if len(data) > most_bytes:
        raise UnreadableTextError(f"it is over {limit}")
    return text_of(data)


def _likeliest(data: bytes, among: tuple[str, ...]) -> str:
    from charset_normalizer import from_bytes  # here, since it is slow to load

    # With no threshold, the matches are all the encodings that are valid, best first, however odd the text looks.
    matches = from_bytes(
        data, cp_isolation=list(among), threshold=math.inf, chunk_size=_SAMPLE_BYTES, preemptive_behaviour=False
    )
    valid = [name for match in matches for name in match.could_be_from_charset]
    return "utf_8" if "utf_8" in valid or not valid else valid[0]
