"""From the bytes of a file to its text."""

import codecs
import re

from rentier.reports.sheets.code_pages import guess_code_page
from rentier.reports.sheets.problems import SheetError, quoted

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SAMPLE_BYTES = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_NOT_TEXT = "the file is neither text nor an .xlsx workbook; save the sheet as CSV or .xlsx"


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    """An `encoding` that is given is obeyed. One that has to be guessed is added to `notes`."""
    if encoding is None:
        encoding = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    if encoding is None:
        encoding = _wide_encoding(data) if b"\0" in data[:_SAMPLE_BYTES] else _narrow_encoding(data)
        if encoding != "utf-8":
            notes.append(f"The encoding was guessed to be {encoding}; if names look wrong, --encoding overrides it.")
    # Some programs end a file with Ctrl-Z, or pad it with zeros.
    text = _decode_as(data, encoding).lstrip("\ufeff").rstrip("\x1a\0")
    if _is_binary(text[:_SAMPLE_BYTES]):
        raise SheetError(_NOT_TEXT)
    return text


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise SheetError(
            f"the file is not valid {encoding} at byte {error.start + 1:,}; "
            "save it again as UTF-8, or name its encoding with --encoding"
        ) from None
    except (LookupError, ValueError):
        raise SheetError(f"{quoted(encoding)} is not a known encoding; try utf-8, cp1252 or cp1251") from None


def _is_binary(sample: str) -> bool:
    # A stray control character is left for the check on names, which can give its row.
    return len(_CONTROL.findall(sample)) > 2 + len(sample) // 20


def _wide_encoding(data: bytes) -> str:
    """Only the right width and byte order bring out the separators and line ends."""
    samples = {name: data[:_SAMPLE_BYTES].decode(name, "replace") for name in (*_WIDE_ENCODINGS, "utf-8")}
    plain = {name: len(re.findall("[ -~\t\r\n]", text)) for name, text in samples.items() if not _is_binary(text)}
    best = max(plain, key=plain.__getitem__, default=None)
    if best is not None and plain[best] > len(samples[best]) // 10:
        return best
    if b"\0" not in data.rstrip(b"\0"):
        return _narrow_encoding(data.rstrip(b"\0"))
    raise SheetError(_NOT_TEXT)


def _narrow_encoding(data: bytes) -> str:
    if _is_utf8(data):
        return "utf-8"
    if _is_binary(data[:_SAMPLE_BYTES].decode("latin-1")):
        raise SheetError(_NOT_TEXT)
    accented = [(number, line) for number, line in enumerate(data.splitlines(), start=1) if not line.isascii()]
    broken = [number for number, line in accented if not _is_utf8(line)]
    # A code page would accept such a file, and garble every name that was right.
    if 2 * len(broken) <= len(accented):
        raise SheetError(f"line {broken[0]} is not UTF-8 though other lines are; retype it and save the file as UTF-8")
    if (code_page := guess_code_page(data)) is None:
        raise SheetError("the encoding cannot be guessed; save the file as UTF-8, or name its encoding with --encoding")
    return code_page


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True
