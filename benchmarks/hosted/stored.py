"""What a data folder's games come to."""

import asyncio
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from rentier.platform.log import GAMES, partitions_of, scan
from rentier.platform.log.sqlite import SqliteLog
from rentier.v1.game_pb2 import GameRecord


@dataclass
class Stored:
    log_bytes: int
    exported_bytes: int = 0
    turns: int = 0
    most_live_games: int = 0


def stored_in(data: Path) -> Stored:
    stored = Stored(sum(file.stat().st_size for file in data.glob("log.sqlite*")))
    with closing(SqliteLog(data / "log.sqlite")) as log:
        asyncio.run(_count(log, stored))
    return stored


async def _count(log: SqliteLog, stored: Stored) -> None:
    changes = []
    for partition in partitions_of(log, GAMES):
        async for page in scan(log, partition, 0, await log.end(partition)):
            for entry in page.entries:
                record = GameRecord.FromString(entry.value)
                stored.turns += sum(event.HasField("turn_began") for event in record.events[:])
                stored.exported_bytes += 4 + len(entry.value)
                if change := record.HasField("opening") - record.HasField("closing"):
                    changes.append((record.time_ms, change))
    stored.most_live_games = max(accumulate(change for _, change in sorted(changes)))
