"""Streams that were played on another log and imported whole.

All that follows from them has happened already. A mark on their key keeps them from the desks, which would otherwise
seat their tables and run their auctions again. To a projector they are streams like any other.
"""

from collections.abc import Sequence

from rentier.log import Page

_MARK = "~"


def as_history(key: str) -> str:
    return _MARK + key


def without_history(page: Page) -> Page:
    return page._replace(entries=[entry for entry in page.entries if not entry.key.startswith(_MARK)])


def unmarked(page: Page) -> Page:
    entries = [entry._replace(key=entry.key[1:]) if entry.key.startswith(_MARK) else entry for entry in page.entries]
    return page._replace(entries=entries)


def last_values(entries: Sequence[tuple[str, bytes]]) -> dict[str, bytes]:
    return {key: value for key, value in dict(entries).items() if not key.startswith(_MARK)}
