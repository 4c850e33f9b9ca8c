"""boardgame.io, installed from npm and measured here."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.remote.servers import cpu_seconds
from deploy.local.child import run_to_end
from rentier.tools.load.plan import Shape

_SOURCE = Path(__file__).parent / "boardgame"
_INSTALLED = Path(__file__).parents[2] / ".tools/boardgame"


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


def moves_per_cpu_second(shape: Shape, warm_up_s: float, seconds: float) -> float:
    """Only its server's CPU counts. It always has a connection for each seat."""
    with _node("server.js") as server, _node("players.js", _number(server), shape.games, shape.seats) as players:
        _number(players)

        def after(wait_s: float) -> tuple[int, float]:
            time.sleep(wait_s)
            print(file=players.stdin, flush=True)
            return _number(players), cpu_seconds([psutil.Process(server.pid)])

        (moves_before, cpu_before_s), (moves, cpu_s) = after(warm_up_s), after(seconds)
    if moves == moves_before:
        raise SystemExit("boardgame.io has acknowledged no move.")
    return (moves - moves_before) / (cpu_s - cpu_before_s)


@contextmanager
def _node(script: str, *arguments: int) -> Iterator[subprocess.Popen[str]]:
    # Outside production it logs, and checks each state. With FLATFILE_DIR it would store them.
    env = os.environ | {"NODE_ENV": "production", "NODE_PATH": str(_INSTALLED / "node_modules"), "FLATFILE_DIR": ""}
    command = ["node", str(_SOURCE / script), *map(str, arguments)]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def _number(process: subprocess.Popen[str]) -> int:
    if not (process.stdout and (line := process.stdout.readline())):
        raise SystemExit("boardgame.io, or its players, failed.")
    return int(line)
