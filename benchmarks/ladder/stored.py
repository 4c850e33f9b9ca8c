"""Reads the one ladder of a data folder, straight from its log."""

import asyncio
from contextlib import closing
from pathlib import Path

from rentier.platform.log import LADDERS, Log, partitions_of, scan
from rentier.platform.runtime.marks import unmarked
from rentier.server.data_folder import DataFolder
from rentier.v1.ladder_log_pb2 import LadderRecord


def records_in(folder: Path) -> list[LadderRecord]:
    with closing(DataFolder(folder).open_log()) as log:
        return asyncio.run(_records(log))


async def _records(log: Log) -> list[LadderRecord]:
    return [
        LadderRecord.FromString(entry.value)
        for partition in partitions_of(log, LADDERS)
        async for batch in scan(log, partition, 0, await log.end(partition))
        for entry in unmarked(batch).entries
    ]
