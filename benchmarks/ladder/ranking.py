"""A ladder with the default settings, on a real server with its own runner and sandbox, on two cores."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.gateway.server import Served, call, served
from benchmarks.ladder.field import lapse_chances, source_of, spearman
from benchmarks.ladder.stored import records_in
from benchmarks.measure import measure
from rentier.v1 import ladder_pb2 as api
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest
from rentier.v1.ladder_log_pb2 import MATCH_KIND_LADDER

_CORES = 2
_TARGET, _READINGS_IN_A_ROW = 0.85, 3


class Plan(NamedTuple):
    bots: int
    minutes: float
    every_s: float
    to_the_end: bool
    seed: int


class _Reading(NamedTuple):
    minutes: float
    games: int
    rated: int  # of the bots
    correlation: float


def figures(folder: Path, plan: Plan) -> Iterator[Figure]:
    if len(cores := sorted(os.sched_getaffinity(0))) < _CORES:
        raise SystemExit(f"This part needs {_CORES} cores.")
    os.sched_setaffinity(0, cores[:_CORES])  # the server and the programs inherit it
    try:
        ladder_id, readings = asyncio.run(_run(folder, plan))
    finally:
        os.sched_setaffinity(0, cores)
    reached = _first_to_hold(readings, plan.bots)
    yield Figure("ranking: the last correlation", readings[-1].correlation)
    yield Figure(f"ranking: minutes until it held {_TARGET}", reached.minutes if reached else float("inf"), most=60)
    yield Figure(f"ranking: games until it held {_TARGET}", reached.games if reached else float("inf"))
    yield from _of_the_log(folder)
    audit = measure("audit", ladder_id, "--partial", "--jobs=1", f"--data={folder}")
    yield Figure("ranking: games audited in a CPU-second", len(audit.answer["games"]) / audit.cpu_s)


async def _run(folder: Path, plan: Plan) -> tuple[str, list[_Reading]]:
    async with served(folder) as server:
        ladder_id, began = await _submit_all(server, plan)
        readings: list[_Reading] = []
        print(f"{'minutes':>8}{'games':>8}{'rated':>7}{'correlation':>13}", flush=True)
        for number in range(1, max(1, int(plan.minutes * 60 / plan.every_s)) + 1):
            await asyncio.sleep(began + number * plan.every_s - time.monotonic())
            readings.append(now := await _read(server, ladder_id, plan.bots, began))
            print(f"{now.minutes:8.1f}{now.games:8,}{now.rated:7}{now.correlation:13.3f}", flush=True)
            if _first_to_hold(readings, plan.bots) and not plan.to_the_end:
                break
        return ladder_id, readings


async def _submit_all(server: Served, plan: Plan) -> tuple[str, float]:
    """In random order, since the ladder lists equals by their order of submission. Gives the time of the first too."""
    director = (await server.local.services.account.issue_token(IssueTokenRequest(role=ROLE_DIRECTOR))).token
    roster = [api.RosterRow(name=f"bot {number}") for number in Random(plan.seed).sample(range(plan.bots), plan.bots)]
    async with server.connect() as channel:
        made = await call(channel, director, "create_ladder", setup={"name": "Ranking"}, roster=roster)
        listed = await call(channel, director, "get_roster", ladder_id=made.ladder_id, with_tokens=True)
        chances, began = lapse_chances(plan.bots), time.monotonic()
        for entrant in listed.entrants:
            code = source_of(chances[int(entrant.row.name.removeprefix("bot "))])
            sending = call(channel, entrant.token, "submit_bot")
            await sending.write(api.SubmitBotRequest(file_name="careless.py", content=code))
            await sending.done_writing()
            await sending
    return made.ladder_id, began


async def _read(server: Served, ladder_id: str, bots: int, began: float) -> _Reading:
    """A bot that is not on the ladder yet shares the last place."""
    ladders = server.local.services.ladder
    found = await ladders.get_ladder(api.GetLadderRequest(ladder_id=ladder_id))
    if found.runner_problem:
        print(found.runner_problem, flush=True)
    for entrant in (await ladders.get_roster(api.GetRosterRequest(ladder_id=ladder_id))).entrants:
        if entrant.latest.state == api.VERSION_STATE_FAILED:
            raise SystemExit(f"The trial of {entrant.row.name} failed: {entrant.latest.reason}")
    lines = (await ladders.get_ladder_standings(api.GetLadderStandingsRequest(ladder_id=ladder_id))).standings
    ranks = {line.name: line.rank for line in lines if line.HasField("rating") and not line.house}
    correlation = spearman([-ranks.get(f"bot {number}", len(lines) + 1) for number in range(bots)])
    return _Reading((time.monotonic() - began) / 60, found.ladder.games, len(ranks), correlation)


def _first_to_hold(readings: list[_Reading], bots: int) -> _Reading | None:
    """The first of enough readings in a row that have every bot rated, and reach the target."""
    for first in range(len(readings) - _READINGS_IN_A_ROW + 1):
        if all(x.rated == bots and x.correlation >= _TARGET for x in readings[first : first + _READINGS_IN_A_ROW]):
            return readings[first]
    return None


def _of_the_log(folder: Path) -> Iterator[Figure]:
    records = records_in(folder)
    draws = {each.match_drawn.number: each for each in records if each.match_drawn.kind == MATCH_KIND_LADDER}
    ended = [each for each in records if each.HasField("match_ended")]
    if not (counted := [each for each in ended if each.match_ended.games and each.match_ended.number in draws]):
        raise SystemExit("No match of the ladder has counted.")
    hours = (counted[-1].time_ms - draws[min(draws)].time_ms) / 3_600_000
    games = sum(len(each.match_ended.games) for each in counted)
    yield Figure("ranking: games an hour for each core, after the trials", games / hours / _CORES)
    void = Counter(each.match_ended.void_reason for each in ended if each.match_ended.void_reason)
    failures = Counter(failure.detail for each in ended for failure in each.match_ended.failures)
    for name, causes in (("void matches", void), ("programs' failures", failures)):
        yield Figure(f"ranking: {name}", causes.total())
        for cause, times in causes.most_common(5):
            yield Figure(f"  {cause[:60]}", times)
    with_trials = sum(len(each.match_ended.games) for each in ended)
    for name in ("log", "projections"):
        size = sum(file.stat().st_size for file in folder.glob(f"{name}.sqlite*"))
        yield Figure(f"ranking: kB on disk for each game, in the {name}", size / with_trials / 1e3)
