"""Text as editors save it."""

import codecs


class UnreadableTextError(ValueError):
    """The message is a clause."""


def text_of(data: bytes) -> str:
    """UTF-8, or UTF-16 with its mark, and any kind of line end."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableTextError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
