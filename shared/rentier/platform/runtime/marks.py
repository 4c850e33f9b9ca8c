"""Two kinds of entry that are not news, each known by a mark before its key.

History is a stream that was played on another log and imported whole. All that follows from it has happened already,
so no desk sees it. To a projector it is a stream like any other.

A note is input that a desk has to put off. It is written to the desk's own partition, so that the next owner finds it
among the live streams. Nobody else sees it.
"""

from collections.abc import Sequence
from operator import itemgetter

from rentier.platform.log import EntryBatch
from rentier.v1.chain_pb2 import Link

HISTORY, NOTE = "~", "?"
# Ends a note, as a seal ends any other stream.
NOTE_DONE = Link(seal=b"done").SerializeToString()


def _has_marks(batch: EntryBatch) -> bool:
    return any(key.startswith((HISTORY, NOTE)) for key in set(map(itemgetter(1), batch.entries)))


def without(marks: tuple[str, ...], batch: EntryBatch) -> EntryBatch:
    if not _has_marks(batch):
        return batch
    return batch._replace(entries=[entry for entry in batch.entries if not entry.key.startswith(marks)])


def news(batch: EntryBatch) -> EntryBatch:
    """As a desk reads its input."""
    return without((HISTORY, NOTE), batch)


def unmarked(batch: EntryBatch) -> EntryBatch:
    """As a projector reads it."""
    if not _has_marks(batch):
        return batch
    entries = [
        entry._replace(key=entry.key[1:]) if entry.key.startswith(HISTORY) else entry
        for entry in batch.entries
        if not entry.key.startswith(NOTE)
    ]
    return batch._replace(entries=entries)


def history_in(batch: EntryBatch) -> list[int]:
    """The offsets of its imported entries."""
    return [entry.offset for entry in batch.entries if entry.key.startswith(HISTORY)] if _has_marks(batch) else []


def last_values(entries: Sequence[tuple[str, bytes]]) -> dict[str, bytes]:
    return {key: value for key, value in dict(entries).items() if not key.startswith(HISTORY)}
