"""Rows of events or of decisions as a Parquet file. It needs the extra `parquet`."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rentier.records.event_rows import COLUMNS

ROWS_IN_A_GROUP = 50_000
DECISIONS_IN_A_GROUP = 10_000  # each has an observation of 2 kB or more
_NUMBERS = (
    *("tournament_round", "table", "seq", "index", "time_ms", "round"),
    *("seat", "other_seat", "amount", "square"),
)
_TYPES = dict.fromkeys(COLUMNS, pa.string()) | dict.fromkeys(_NUMBERS, pa.int64()) | {"default": pa.bool_()}
EVENT_SCHEMA = pa.schema(_TYPES)
DECISION_SCHEMA = pa.schema(
    dict.fromkeys(("tournament", "game", "edition"), pa.string())
    | dict.fromkeys(("players", "index", "seq", "round", "seat"), pa.int64())
    | dict.fromkeys(("player", "decision"), pa.string())
    | {"observation": pa.list_(pa.float32()), "legal_actions": pa.list_(pa.int32()), "action": pa.int32()}
    | {"action_name": pa.string(), "exact": pa.bool_(), "command": pa.string(), "default": pa.bool_()}
    | {"place": pa.int64()}
)


def events_file(rows: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    return _file(map(flat_event, rows), EVENT_SCHEMA, ROWS_IN_A_GROUP)


def decisions_file(rows: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    return _file(rows, DECISION_SCHEMA, DECISIONS_IN_A_GROUP)


def _file(rows: Iterable[dict[str, Any]], schema: pa.Schema, rows_in_a_group: int) -> Iterator[bytes]:
    """The file in pieces, one for each row group."""
    sink, rest = io.BytesIO(), iter(rows)
    with pq.ParquetWriter(sink, schema, compression="zstd") as writer:
        while group := list(islice(rest, rows_in_a_group)):
            writer.write_batch(pa.RecordBatch.from_pylist(group, schema))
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
