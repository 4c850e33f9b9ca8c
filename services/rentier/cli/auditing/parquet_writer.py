"""Writes rows to a Parquet file as they come. It needs the extra `parquet`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rentier.files import writing_whole

WriteRows = Callable[[Iterable[dict[str, Any]]], None]


@contextmanager
def parquet_writer(path: Path, schema: pa.Schema, rows_in_a_group: int = 50_000) -> Iterator[WriteRows]:
    """The file appears at the end, and only if there was no error."""
    waiting: list[dict[str, Any]] = []
    with writing_whole(path) as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:

        def write(rows: Iterable[dict[str, Any]], least: int = rows_in_a_group) -> None:
            waiting.extend(rows)
            if len(waiting) >= least:
                writer.write_batch(pa.RecordBatch.from_pylist(waiting, schema))
                waiting.clear()

        yield write
        write([], least=1)
