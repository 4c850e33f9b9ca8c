"""The event that is measured, and what can be read off its log."""

import json
from hashlib import sha256
from pathlib import Path

from benchmarks.figures import QUICK_BOTS
from benchmarks.measure import Measurement, measure
from rentier.platform.log import TOPICS, Log, partitions_of, scan

KAFKAS_LIMIT_KB = 1024


def host(folder: Path, entrants: int, *where: object) -> Measurement:
    """The four quick house bots in equal numbers, in clubs of twenty, for three Swiss rounds."""
    sheet, bots = folder / f"{entrants}.csv", QUICK_BOTS
    sheet.write_text("name,bot,club\n" + "".join(f"bot {n},{bots[n % 4]},club {n // 20}\n" for n in range(entrants)))
    run = measure("tournament", "run", sheet, "--rounds", 3, "--seed", 1, *where)
    if len(run.answer["standings"]) != entrants or not all(table["ranking"] for table in run.answer["tables"]):
        raise SystemExit("Some entrant has no place, or some table no result.")
    fingerprint = sha256(json.dumps(run.answer, sort_keys=True).encode()).hexdigest()[:12]
    print(f"{entrants:,} entrants: the results have the hash {fingerprint}, which must be the same on both logs.")
    return run


async def largest_record_kb(log: Log) -> float:
    largest = 0
    for partition in partitions_of(log, *TOPICS):
        async for page in scan(log, partition, 0, await log.end(partition)):
            largest = max([largest, *(len(entry.value) for entry in page.entries)])
    return largest / 1024
