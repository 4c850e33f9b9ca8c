"""Rows of events as a Parquet file. It needs the extra `parquet`."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rentier.records.event_rows import COLUMNS

_ROWS_IN_A_GROUP = 50_000
_NUMBERS = (
    *("tournament_round", "table", "seq", "index", "time_ms", "round"),
    *("seat", "other_seat", "amount", "square"),
)
_TYPES = dict.fromkeys(COLUMNS, pa.string()) | dict.fromkeys(_NUMBERS, pa.int64()) | {"default": pa.bool_()}
EVENT_SCHEMA = pa.schema(_TYPES)


def parquet_file(rows: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    """The file in pieces, one for each row group."""
    sink, rest = io.BytesIO(), iter(rows)
    with pq.ParquetWriter(sink, EVENT_SCHEMA, compression="zstd") as writer:
        while group := [flat_event(row) for row in islice(rest, _ROWS_IN_A_GROUP)]:
            writer.write_batch(pa.RecordBatch.from_pylist(group, EVENT_SCHEMA))
            yield _taken_from(sink)
    yield _taken_from(sink)


def flat_event(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"details": json.dumps(row["details"]) if row["details"] else None}


def _taken_from(sink: io.BytesIO) -> bytes:
    """The writer counts its own offsets, so the sink can be emptied under it."""
    piece = sink.getvalue()
    sink.seek(0)
    sink.truncate()
    return piece
