"""What a game that waits for days costs in the embedded server: its memory, and its share of a restart."""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.figures import Figure, report
from rentier.gateway.setup import terms_of
from rentier.records.ids import SINGLE, game_id_of
from rentier.server.data_folder import DataFolder
from rentier.server.local_server import LocalServer, local_server
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Clock, Seat
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_pb2 import Admission
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest
from rentier.v1.watch_pb2 import GetGameRequest

_SEATS, _AT_ONCE, _LOADED = 4, 10, 100
# The server that makes the games waits only this long before it unloads them, and not for minutes.
_IDLE_MS = 1000
_SERVE = "from rentier.cli import main; main()"
_SERVE_HASTILY = f"from rentier.platform.runtime import idle; idle.IDLE_MS = {_IDLE_MS}; {_SERVE}"
_QUIET_CPU_S = 0.05


class _Restart(NamedTuple):
    cpu_s: float
    memory: int
    loading_s: float  # for one game


@asynccontextmanager
async def _server(folder: Path, program: str) -> AsyncIterator[tuple[LocalServer, psutil.Process]]:
    command = [sys.executable, "-c", program, "serve", "--listen=127.0.0.1:0", "--web=off", f"--data={folder}"]
    settings = {"RENTIER_LOG_LEVEL": "warning"}
    server = await asyncio.create_subprocess_exec(*command, env=settings, stdout=asyncio.subprocess.PIPE)
    try:
        if not (server.stdout and await server.stdout.readline() and DataFolder(folder).served_at()):
            raise SystemExit("The server did not start.")
        async with local_server(folder) as local:
            yield local, psutil.Process(server.pid)
    finally:
        server.terminate()
        await server.wait()


def _cpu_s(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


async def _until_quiet(process: psutil.Process, seconds: int) -> None:
    """Until it has done next to nothing for so many seconds in a row."""
    quiet = 0
    while quiet < seconds:
        before_s = _cpu_s(process)
        await asyncio.sleep(1)
        quiet = quiet + 1 if _cpu_s(process) - before_s < _QUIET_CPU_S else 0


async def _add_games(folder: Path, numbers: range) -> list[str]:
    """Each has players of its own. One in four has a seat free, and the others wait for their first move."""
    terms = terms_of(Setup(clock=Clock(preset="days")), SINGLE, 1)

    async def add(local: LocalServer, number: int) -> str:
        names = [f"p{number:08}x{seat:07}" for seat in range(_SEATS - (number % 4 == 0))]
        seats = [Seat(player_id=name, name=name, control=CONTROL_OUTSIDE, nonce=bytes(16)) for name in names]
        request = AnnounceTournamentRequest(
            key=str(number), terms=terms, admission=Admission(seats=_SEATS), entrants=seats
        )
        event_id = (await local.services.tournament.announce_tournament(request)).tournament_id
        return game_id_of(event_id) if len(seats) == _SEATS else ""

    begun: list[str] = []
    async with _server(folder, _SERVE_HASTILY) as (local, process):
        for first in range(0, len(numbers), _AT_ONCE):
            begun += filter(None, await asyncio.gather(*(add(local, n) for n in numbers[first : first + _AT_ONCE])))
        await _until_quiet(process, 6)
    return begun


async def _restart(folder: Path, begun: list[str]) -> _Restart:
    async with _server(folder, _SERVE) as (local, process):
        await _until_quiet(process, 1)
        cpu_s, memory = _cpu_s(process), process.memory_info().rss
        for game_id in begun[-_LOADED:]:
            if (await local.services.game.get_game(GetGameRequest(game_id=game_id))).over:
                raise SystemExit(f"Game {game_id} has ended.")
        return _Restart(cpu_s, memory, (_cpu_s(process) - cpu_s) / len(begun[-_LOADED:]))


async def _restarts(folder: Path, few: int, many: int) -> list[_Restart]:
    return [await _restart(folder, await _add_games(folder, numbers)) for numbers in (range(few), range(few, many))]


def _figures(folder: Path, few: int, many: int) -> Iterator[Figure]:
    small, large = asyncio.run(_restarts(folder, few, many))
    for games, restart in ((few, small), (many, large)):
        yield Figure(f"{games:,} waiting games: a restart, CPU-seconds", restart.cpu_s)
        yield Figure(f"{games:,} waiting games: the server after it, MB", restart.memory / 1e6)
    yield Figure("a waiting game: kB", (large.memory - small.memory) / (many - few) / 1e3, most=5)
    yield Figure("a waiting game: CPU-ms of a restart", (large.cpu_s - small.cpu_s) / (many - few) * 1e3, most=0.3)
    yield Figure("a waiting game: CPU-ms to load it and show it", large.loading_s * 1e3)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waiting", description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="it compares these with a tenth as many")
    games = parser.parse_args().games
    if games < 20:
        parser.error("--games must be at least 20")
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the system's own may be in memory, where a sync is free
        return report(_figures(Path(folder), games // 10, games))


if __name__ == "__main__":
    sys.exit(main())
