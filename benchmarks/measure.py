"""One run of the real command, as the operating system saw it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Measurement:
    answer: Any
    wall_s: float
    cpu_s: float
    peak_mb: float


def measure(*arguments: object, **settings: str) -> Measurement:
    began = time.perf_counter()
    command = [sys.executable, "-m", "rentier.cli", *map(str, arguments), "--json"]
    with subprocess.Popen(
        command, env=os.environ | settings, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        answer = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    wall_s = time.perf_counter() - began
    return Measurement(json.loads(answer), wall_s, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def write_sheet(folder: Path, entrants: int, bots: Sequence[str]) -> Path:
    sheet = folder / "sheet.csv"
    sheet.write_text("name,bot\n" + "".join(f"bot {n},{bots[n % len(bots)]}\n" for n in range(entrants)))
    return sheet
