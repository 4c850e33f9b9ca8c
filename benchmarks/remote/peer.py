"""boardgame.io, installed from npm and measured here."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.remote.servers import cpu_seconds
from deploy.local.child import run_to_end
from rentier.tools.load.plan import Shape

_SOURCE = Path(__file__).parent / "boardgame"
_INSTALLED = Path(__file__).parents[2] / ".tools/boardgame"
_GAMES_FIRST, _GAMES_WEIGHED = 10, 40


class Speed(NamedTuple):
    """For each CPU-second."""

    moves: float
    turns: float


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("Measuring boardgame.io needs Node.js 20 or later, with npm.")
    wanted, stamp = (_SOURCE / "package.json").read_text(), _INSTALLED / "installed"
    if not stamp.exists() or stamp.read_text() != wanted:
        _INSTALLED.mkdir(parents=True, exist_ok=True)
        for name in ("package.json", ".npmrc"):
            shutil.copy(_SOURCE / name, _INSTALLED)
        command = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
        run_to_end("Installing boardgame.io", command, cwd=_INSTALLED)
        stamp.write_text(wanted)


def speed(shape: Shape, seconds: float) -> Speed:
    played, cpu_s = _play(shape, 0, seconds)
    return Speed(played["moves"] / cpu_s, played["turns"] / cpu_s)


def slowest_percent_ms(shape: Shape, rate: int, seconds: float) -> float:
    """The 99th percentile of the time from when a move is due until it is acknowledged."""
    return float(_play(shape, rate, seconds)[0]["p99Ms"])


def kb_for_a_game(seats: int, rounds: int) -> float:
    """The growth of its heap, after collecting garbage, for games that stand still and have no connection."""
    sizes = []
    with _node("server.js") as server:
        port = _read(server)
        for games in (_GAMES_FIRST, _GAMES_WEIGHED):
            with _node("players.js", port, games, seats, 0, rounds) as players:
                _read(players)
                _read(players)
            time.sleep(1)  # for it to see the connections close
            sizes.append(_ask(server))
    return float(sizes[1] - sizes[0]) / _GAMES_WEIGHED / 1e3


def _play(shape: Shape, rate: int, seconds: float) -> tuple[dict[str, float], float]:
    """What its players report, and its server's CPU time. It always has a connection for each seat."""
    with _node("server.js") as server, _node("players.js", _read(server), shape.games, shape.seats, rate, 0) as players:
        _read(players)

        def after(wait_s: float) -> tuple[dict[str, float], float]:
            time.sleep(wait_s)
            return _ask(players), cpu_seconds([psutil.Process(server.pid)])

        (_, cpu_before_s), (played, cpu_s) = after(seconds / 2), after(seconds)
    if not played["turns"]:
        raise SystemExit("boardgame.io has played no turn.")
    return played, cpu_s - cpu_before_s


@contextmanager
def _node(script: str, *arguments: int) -> Iterator[subprocess.Popen[str]]:
    # Outside production it logs, and checks each state. With FLATFILE_DIR it would store them.
    env = os.environ | {"NODE_ENV": "production", "NODE_PATH": str(_INSTALLED / "node_modules"), "FLATFILE_DIR": ""}
    command = ["node", "--expose-gc", str(_SOURCE / script), *map(str, arguments)]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def _ask(process: subprocess.Popen[str]) -> Any:
    print(file=process.stdin, flush=True)
    return _read(process)


def _read(process: subprocess.Popen[str]) -> Any:
    if not (process.stdout and (line := process.stdout.readline())):
        raise SystemExit("boardgame.io, or its players, failed.")
    return json.loads(line)
