"""Passing over the records of a game that a reader has no use for, at a fraction of the cost of decoding each."""

from collections.abc import Callable, Sequence
from itertools import groupby, repeat
from operator import itemgetter

from google.protobuf.message import DecodeError

from rentier.platform.log import Entry, EntryBatch
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.storage_pb2 import Batch, MergedBatch

_SHORTEST_RUN = 4


def thinned(batch: EntryBatch, matters: Callable[[GameRecord], object]) -> EntryBatch:
    """Keeps only the first and the last of each run of one game's records, unless the run `matters`.

    That is asked of the run merged into one record, which has every list of theirs, and of any other field the last
    value that is not zero. A run with a record that cannot be read is kept whole, for the reader to report.
    """
    kept: list[Entry] = []
    for key, group in groupby(batch.entries, itemgetter(1)):
        run = list(group)
        merged = _merged(key, run) if len(run) >= _SHORTEST_RUN else None
        kept += run if merged is None or matters(merged) else (run[0], run[-1])
    return batch._replace(entries=kept)


def _merged(key: str, run: Sequence[Entry]) -> GameRecord | None:
    values = list(map(itemgetter(2), run))
    if not all(map(bytes.startswith, values, repeat(GameRecord(game_id=key).SerializeToString()))):
        return None
    try:
        merged = MergedBatch.FromString(Batch(values=values).SerializeToString()).record
    except DecodeError:
        return None
    return merged if key and merged.game_id == key else None
