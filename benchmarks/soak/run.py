"""The soak itself. Each service that is killed has a twin that is not, so that a leak has time to show."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import cycle
from typing import Any, Protocol

import httpx

from benchmarks.cluster.bench import Bench
from benchmarks.figures import Figure
from benchmarks.soak.loads import Load
from benchmarks.soak.memory import MemoryWatch
from deploy.local.processes import ServiceProcess

_KILLED = ("game", "auction", "bank", "gateway")
_SPARED = (*_KILLED, "archive", "notification", "tournament", "account")
SERVICES = (*_KILLED, *_SPARED)
_TURNS = ("game", "gateway", "auction", "bank", "game", "broker")
# Some are back before their session runs out, and some after.
_DOWN_S = (1, 8, 3, 12, 5)
_LOOK_S = 1


class _Mortal(Protocol):
    def start(self) -> None: ...

    def kill(self) -> None: ...


def soak(bench: Bench, seconds: float, every_s: float, games: int, rate: int) -> Iterator[Figure]:
    killed = dict(zip(_KILLED, bench.processes, strict=False))
    spared = dict(zip(_SPARED, bench.processes[len(_KILLED) :], strict=True))
    loads = {Load("load on the killed gateway", bench.folder): killed, Load("other load", bench.folder): spared}
    token = bench.operator_token()
    with ExitStack() as stack:
        for load, copies in loads.items():
            stack.callback(load.kill)
            load.start(copies["gateway"].address, token, games // 2, rate // 2, seconds)
        next(iter(loads)).wait_until(lambda: _has_moves(killed["game"]) or _has_moves(spared["game"]))
        watch = MemoryWatch({name: each.pid for name, each in spared.items()} | {x.name: x.pid for x in loads})

        def wait_until(moment: float) -> None:
            while time.monotonic() < moment and all(load.running for load in loads):
                watch.look()
                time.sleep(_LOOK_S)

        victims: dict[str, _Mortal] = {**killed, "broker": bench.kafka}
        began, kills = time.monotonic(), 0
        for name, down_s in zip(cycle(_TURNS), cycle(_DOWN_S)):
            # The last has as long as the others to recover in.
            if (kills + 2) * every_s > seconds or not all(load.running for load in loads):
                break
            wait_until(began + (kills := kills + 1) * every_s)
            print(f"{time.monotonic() - began:6.0f} s: kill -9 {name}", flush=True)
            victims[name].kill()
            wait_until(time.monotonic() + min(down_s, every_s / 2))
            victims[name].start()
        wait_until(began + seconds)
        while any(load.running for load in loads):  # each gives up by itself on a server that has stalled
            time.sleep(_LOOK_S)
    yield Figure("kills", kills, least=1)
    yield Figure("processes that ended by themselves", sum(not each.running for each in bench.processes), most=0)
    yield from _found_by([load.report() for load in loads])
    yield from watch.figures()


def _has_moves(game: ServiceProcess) -> bool:
    lines = httpx.get(f"http://{game.metrics_address}", timeout=30, trust_env=False).text.splitlines()
    return any(float(line.split()[-1]) for line in lines if line.startswith("rentier_commands_total{"))


def _found_by(reports: Sequence[Any]) -> Iterator[Figure]:
    for report in reports:
        for sentence in filter(None, [report["stall"], *report["verified"]["faults"]]):
            print(sentence, flush=True)
    found = [report["verified"] for report in reports]
    yield Figure("acknowledged moves that were looked for in the logs", sum(x["moves"] for x in found), least=1)
    yield Figure("games", sum(x["games"] for x in found))
    yield Figure("games audited", sum(x["audited"] for x in found), least=1)
    yield Figure("moves lost, doubled or changed, and audits failed", sum(x["fault_count"] for x in found), most=0)
    yield Figure("loads with a game that never ended", sum(bool(report["stall"]) for report in reports), most=0)
    yield Figure("reconnections", sum(report["reconnections"] for report in reports))
    yield Figure("refusals", sum(sum(report["refusals"].values()) for report in reports))
    kept = min(report["moves_per_s"] / report["rate"] for report in reports)
    yield Figure("share of the rate that was kept", kept, least=0.9)
    worst_ms = max(report["acknowledgement_ms"]["max"] for report in reports)
    yield Figure("longest wait from when a move was due, seconds", worst_ms / 1000)
