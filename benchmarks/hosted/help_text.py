"""`rentier --help`."""

import statistics
import subprocess
import sys
import time

from benchmarks.figures import Figure


def seconds() -> Figure:
    return Figure("--help: seconds, median of 11", statistics.median(_once() for _ in range(11)), most=0.3)


def _once() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "rentier.cli", "--help"], check=True, capture_output=True)
    return time.perf_counter() - began
