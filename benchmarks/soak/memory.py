"""Whether the processes that are never killed grow."""

from collections.abc import Iterator, Mapping
from statistics import median

import psutil

from benchmarks.figures import Figure

_MOST_GROWTH = 1.1


class MemoryWatch:
    def __init__(self, pids: Mapping[str, int]) -> None:
        self._processes = {name: psutil.Process(pid) for name, pid in pids.items()}
        self._sizes: dict[str, list[int]] = {name: [] for name in pids}

    def look(self) -> None:
        for name, process in self._processes.items():
            self._sizes[name].append(process.memory_info().rss)

    def figures(self) -> Iterator[Figure]:
        """The first quarter is the warm-up, in which each copy has to stand in for its twin for the first time."""
        for name, sizes in self._sizes.items():
            quarter = max(1, len(sizes) // 4)
            early, late = median(sizes[quarter : 2 * quarter]), median(sizes[-quarter:])
            yield Figure(f"{name}: MB in the last quarter", late / 1e6)
            yield Figure(f"{name}: times that in the second", late / early, most=_MOST_GROWTH)
