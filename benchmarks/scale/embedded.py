"""The event in one process, beside one of a tenth of its size."""

import asyncio
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.scale.event import KAFKAS_LIMIT_KB, host, largest_record_kb
from rentier.platform.log.sqlite import SqliteLog


def on_the_embedded_log(folder: Path, entrants: int) -> Iterator[Figure]:
    small, large = (host(folder, size, "--data", folder / str(size)) for size in (entrants // 10, entrants))
    small_ms, large_ms = (1000 * run.wall_s / len(run.answer["tables"]) for run in (small, large))
    title = f"{entrants:,} bots, three rounds"
    yield Figure(f"{title}: minutes", large.wall_s / 60, most=20)
    yield Figure(f"{title}: minutes of CPU", large.cpu_s / 60)
    yield Figure(f"{title}: peak MB", large.peak_mb, most=2000)
    yield Figure(f"{title}: ms a game", large_ms)
    yield Figure(f"{title}: that, times a tenth of the field's", large_ms / small_ms, most=1.3)
    yield Figure(f"{title}: peak MB, times a tenth of the field's", large.peak_mb / small.peak_mb)
    with closing(SqliteLog(folder / str(entrants) / "log.sqlite")) as log:
        yield Figure(f"{title}: largest record, kB", asyncio.run(largest_record_kb(log)), most=KAFKAS_LIMIT_KB)
