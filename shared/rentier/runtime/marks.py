"""Two kinds of entry that are not news, each known by a mark before its key.

History is a stream that was played on another log and imported whole. All that follows from it has happened already,
so no desk sees it. To a projector it is a stream like any other.

A note is input that a desk has to put off. It is written to the desk's own partition, so that the next owner finds it
among the live streams. Nobody else sees it.
"""

from collections.abc import Sequence
from operator import itemgetter

from rentier.log import Page
from rentier.v1.chain_pb2 import Link

HISTORY, NOTE = "~", "?"
# Ends a note, as a seal ends any other stream.
NOTE_DONE = Link(seal=b"done").SerializeToString()


def _has_marks(page: Page) -> bool:
    return any(key.startswith((HISTORY, NOTE)) for key in set(map(itemgetter(1), page.entries)))


def without(marks: tuple[str, ...], page: Page) -> Page:
    if not _has_marks(page):
        return page
    return page._replace(entries=[entry for entry in page.entries if not entry.key.startswith(marks)])


def news(page: Page) -> Page:
    """As a desk reads its input."""
    return without((HISTORY, NOTE), page)


def unmarked(page: Page) -> Page:
    """As a projector reads it."""
    if not _has_marks(page):
        return page
    entries = [
        entry._replace(key=entry.key[1:]) if entry.key.startswith(HISTORY) else entry
        for entry in page.entries
        if not entry.key.startswith(NOTE)
    ]
    return page._replace(entries=entries)


def history_in(page: Page) -> list[int]:
    """The offsets of its imported entries."""
    return [entry.offset for entry in page.entries if entry.key.startswith(HISTORY)] if _has_marks(page) else []


def last_values(entries: Sequence[tuple[str, bytes]]) -> dict[str, bytes]:
    return {key: value for key, value in dict(entries).items() if not key.startswith(HISTORY)}
