"""Lets aiokafka read a partition that has been compacted for a while.

The cleaner can empty a transaction's marker and keep its batch, as it does with the marker that fenced a producer.
aiokafka 0.14 raises an error at such a batch, and would never get past it.
"""

from typing import Any

from aiokafka.consumer.fetcher import PartitionRecords
from aiokafka.record.control_record import ABORT_MARKER, ControlRecord


def tolerate_empty_markers() -> None:
    PartitionRecords._contains_abort_marker = _contains_abort_marker


def _contains_abort_marker(_: PartitionRecords, batch: Any) -> bool:
    record = next(batch, None)
    return record is not None and bool(ControlRecord.parse(record.key) == ABORT_MARKER)
