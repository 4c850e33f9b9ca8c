"""Measures a data folder and its disk, each time that the metrics are read."""

import shutil
from contextlib import suppress
from pathlib import Path

from rentier.platform.metrics import DATA_BYTES, DISK_FREE_BYTES, DISK_SIZE_BYTES


def measure_disk_of(folder: Path) -> None:
    label = str(folder := folder.resolve())
    DISK_FREE_BYTES.labels(label).set_function(lambda: shutil.disk_usage(folder).free)
    DISK_SIZE_BYTES.labels(label).set_function(lambda: shutil.disk_usage(folder).total)
    DATA_BYTES.labels(label).set_function(lambda: _bytes_of_databases(folder))


def _bytes_of_databases(folder: Path) -> int:
    total = 0
    for file in folder.glob("*.sqlite*"):
        with suppress(FileNotFoundError):  # a write-ahead log comes and goes
            total += file.stat().st_size
    return total
