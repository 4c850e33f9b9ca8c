"""Key prefixes that hide an entry from handlers: `~` for an imported stream, and `?` for a note.

An imported stream was played on another log. All that follows from it has happened already, so no handler sees it. To a
projector it is a stream like any other.

A note is input that a handler has to put off. It is written to the handler's own partition, so that the next owner
finds it among the live streams. Nobody else sees it.
"""

from operator import itemgetter

from rentier.platform.log import EntryBatch
from rentier.v1.chain_pb2 import Link

IMPORTED, NOTE = "~", "?"
# Ends a note, as a seal ends any other stream.
NOTE_DONE = Link(seal=b"done").SerializeToString()


def has_any(marks: tuple[str, ...], batch: EntryBatch) -> bool:
    return any(key.startswith(marks) for key in set(map(itemgetter(1), batch.entries)))


def without(marks: tuple[str, ...], batch: EntryBatch) -> EntryBatch:
    if not has_any(marks, batch):
        return batch
    return batch._replace(entries=[entry for entry in batch.entries if not entry.key.startswith(marks)])


def handler_input(batch: EntryBatch) -> EntryBatch:
    """The batch as a handler reads it: without imported entries and notes."""
    return without((IMPORTED, NOTE), batch)


def unmarked(batch: EntryBatch) -> EntryBatch:
    """The batch as a projector reads it: without notes, and with the plain keys of imported entries."""
    entries = [
        entry._replace(key=entry.key[1:]) if entry.key.startswith(IMPORTED) else entry
        for entry in batch.entries
        if not entry.key.startswith(NOTE)
    ]
    return batch._replace(entries=entries)
