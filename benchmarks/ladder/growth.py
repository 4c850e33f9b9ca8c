"""What a ladder costs with some games, and with ten times as many. `filling` says what is real about those games."""

import asyncio
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.gateway.server import Served, call, served
from benchmarks.ladder.filling import fill, play, take
from benchmarks.ladder.stored import records_in
from rentier.domain.ladder.matchmaking import next_table
from rentier.domain.ladder.state import LadderState
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest
from rentier.v1.ladder_pb2 import GetLadderStandingsRequest

_MOST_RATIO = 1.3
_ROUNDS = 5  # the two sizes take turns, and the median of each counts
_PAGE_S = 2
_TABLES = 2000
_QUIET_CPU_S = 0.05

_Calls = list[tuple[str, dict[str, object]]]


def figures(folder: Path, bots: int, games: int) -> Iterator[Figure]:
    small, large = folder / "small", folder / "large"
    print(f"Playing {games:,} games of one round, and then {9 * games:,} more.", flush=True)
    ladder_id = asyncio.run(fill(small, bots, games))
    shutil.copytree(small, large)
    asyncio.run(fill(large, bots, 10 * games))
    states = {each: _state_in(each) for each in (small, large)}
    costs = defaultdict[str, dict[Path, list[float]]](lambda: {small: [], large: []})
    for each in (small, large) * _ROUNDS:
        for name, cost in (asyncio.run(_of_a_server(each, ladder_id)) | _of_a_table(states[each])).items():
            costs[name][each].append(cost)
    for name, by_size in costs.items():
        yield from _compared(name, games, median(by_size[small]), median(by_size[large]))
    yield from _compared("an export, MB of memory", games, _export_mb(small, ladder_id), _export_mb(large, ladder_id))


def _compared(name: str, games: int, small: float, large: float) -> Iterator[Figure]:
    yield Figure(f"{games:,} games: {name}", small)
    yield Figure(f"{10 * games:,} games: {name}", large)
    yield Figure("  the ratio", large / small, most=_MOST_RATIO)


def _export_mb(folder: Path, ladder_id: str) -> float:
    """By way of a small process, since a child's peak memory is never less than its parent's."""
    program = "import sys; from benchmarks.measure import measure; print(measure(*sys.argv[1:]).peak_mb)"
    arguments = ["export", ladder_id, f"--output={folder}.rlog", f"--data={folder}"]
    return float(subprocess.check_output([sys.executable, "-c", program, *arguments]))


def _state_in(folder: Path) -> LadderState:
    first, *rest = records_in(folder)
    state = LadderState.opened(first)
    for record in rest:
        state.apply(record)
    return state


def _of_a_table(state: LadderState) -> dict[str, float]:
    began = time.process_time()
    for number in range(_TABLES):
        if not next_table(state, state.last_drawn_ms, (), number.to_bytes(4)):
            raise SystemExit("The ladder chose no table.")
    return {"choosing the next table, CPU-ms": (time.process_time() - began) / _TABLES * 1e3}


async def _of_a_server(folder: Path, ladder_id: str) -> dict[str, float]:
    """All in the processor time of a real `rentier serve`, without its runner."""
    async with served(folder, RENTIER_RUNNER_CORES="0", RENTIER_LIMIT_CALLS_PER_S="100000") as server:
        services = server.local.services
        lines = (await services.ladder.get_ladder_standings(GetLadderStandingsRequest(ladder_id=ladder_id))).standings
        job = await take(services)
        costs = {"a restart, until it gives a job, CPU-s": server.cpu_s}
        await play(services, job)
        await _until_quiet(server)
        costs["a restart and a match, until it is idle, CPU-s"] = server.cpu_s
        costs["the server after that, MB"] = server.memory_mb
        player_id = next(line.player_id for line in lines if not line.house)
        for name, calls in _pages(ladder_id, player_id).items():
            costs[f"the calls of {name}, CPU-ms"] = await _cpu_s_of(server, calls) * 1e3
        return costs


def _pages(ladder_id: str, player_id: str) -> dict[str, _Calls]:
    ladder: dict[str, object] = {"ladder_id": ladder_id}
    own = ladder | {"player_id": player_id}
    latest: dict[str, object] = {"newest_first": True, "page_size": 8}
    public = ("list_ladders", "get_ladder", "get_ladder_standings", "get_rating_history", "list_matches")
    return {
        "the ladder's page": [(name, ladder) for name in public],
        "an entrant's part": [
            ("list_versions", own),
            ("list_matches", own),
            ("list_matches", own | {"failures_only": True}),
        ],
        "the front page": [
            ("list_ladders", {}),
            *(("list_events", latest | {"lone": lone}) for lone in (False, True)),
        ],
    }


async def _cpu_s_of(server: Served, calls: _Calls) -> float:
    token = (await server.local.services.account.issue_token(IssueTokenRequest(role=ROLE_DIRECTOR))).token
    async with server.connect() as channel:
        before_s, times = server.cpu_s, 0
        while server.cpu_s - before_s < _PAGE_S:
            for name, fields in calls:
                await call(channel, token, name, **fields)
            times += 1
        return (server.cpu_s - before_s) / times


async def _until_quiet(server: Served) -> None:
    before_s = 0.0
    while server.cpu_s - before_s >= _QUIET_CPU_S:
        before_s = server.cpu_s
        await asyncio.sleep(1)
