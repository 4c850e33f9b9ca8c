"""Plays one job: builds its programs, starts each afresh for every game, and notes what goes wrong with them."""

import asyncio
import os
from contextlib import AsyncExitStack, aclosing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rentier.errors import ConflictError, NotFoundError
from rentier.runner.ladder.build_cache import BuildCache
from rentier.runner.ladder.building import Build, build, fetch
from rentier.runner.ladder.heartbeat import Heartbeat
from rentier.runner.ladder.program_port import ProgramPort
from rentier.runner.ladder.resigning import resign
from rentier.runner.ladder.run import Run
from rentier.runner.ladder.sandboxes import Sandboxes
from rentier.runner.ladder.server_calls import Server, patiently
from rentier.runner.open_games import open_games
from rentier.runner.watchdog.messages import Failure, Report
from rentier.v1 import ladder_service_pb2 as api
from rentier.v1.ladder_log_pb2 import FAILURE_KIND_BUILD, MATCH_KIND_TRIAL
from rentier.v1.watch_pb2 import GetGameRequest

_CAUSE_BYTES = 200


class Resources(NamedTuple):
    """What all the matches of one runner share."""

    folder: Path
    port: ProgramPort
    sandboxes: Sandboxes
    cache: BuildCache


class Match:
    """`report` fills up as it is played."""

    def __init__(self, job: api.Job, server: Server, resources: Resources, beat: Heartbeat) -> None:
        self.report = api.FinishJobRequest(match_id=job.match_id)
        self._job, self._server, self._resources, self._beat = job, server, resources, beat
        self._is_trial = job.kind == MATCH_KIND_TRIAL
        self._builds: dict[int, Build] = {}  # by version

    async def play(self) -> None:
        """A failed build ends the job, since outside a trial it may be this machine that lacks something."""
        async with AsyncExitStack() as stack:
            for program in self._job.programs:
                using = self._resources.cache.using(program.code_hash, partial(self._build, program))
                built = self._builds[program.version] = await stack.enter_async_context(using)
                if built.output and (self._is_trial or built.failure):
                    self.report.outputs.add(version=program.version, text=built.output)
                if built.failure and not program.must_play:
                    self.report.failures.add(version=program.version, kind=FAILURE_KIND_BUILD, detail=built.failure)
                    return
            self._beat.forget_interruptions()
            await patiently(self._server.ladders.begin_job, api.BeginJobRequest(match_id=self._job.match_id))
            await self._follow()

    async def _build(self, program: api.JobProgram, folder: Path) -> Build:
        archive = await fetch(self._server.ladders, self._job.ladder_id, program)
        return await build(archive, folder, self._job.limits, self._resources.sandboxes)

    async def _follow(self) -> None:
        """A match has one game at a time, and its programs have ended before those of the next are started."""
        async with aclosing(open_games(self._server.tournaments, self._job.match_id)) as changes:
            games = await anext(changes, None)
            while games is not None:
                async with asyncio.TaskGroup() as group:
                    ids = [game.game_id for game in games]
                    seats = [group.create_task(self._seat(id_, each)) for id_ in ids for each in self._job.programs]
                    while games is not None and [game.game_id for game in games] == ids:
                        games = await anext(changes, None)
                    for seat in seats:
                        seat.cancel()

    async def _seat(self, game_id: str, program: api.JobProgram) -> None:
        """A program that is gone for good resigns, so that its game does not wait for its clock."""
        try:
            request = api.IssueSeatTokenRequest(game_id=game_id, player_id=program.player_id)
            token = (await patiently(self._server.ladders.issue_seat_token, request)).token
        except ConflictError:  # the match is over
            return
        await patiently(self._server.try_token, token)  # a wrong gateway is the runner's fault
        self._beat.token = token
        if failure := self._builds[program.version].failure:
            self._note(game_id, program, 0, Report(Failure.CRASH, failure))
        else:
            await self._run(game_id, program, token)
        await resign(self._server.gateway, game_id, token)

    async def _run(self, game_id: str, program: api.JobProgram, token: str) -> None:
        built, run = self._builds[program.version], Run(_CAUSE_BYTES)
        instructions = self._resources.sandboxes.for_a_game(
            built.folder, built.manifest, self._job.limits, token, run.result
        )
        try:
            with self._resources.port.admitting(token):
                async with run:
                    async for report in run.reports(
                        instructions._replace(restarts=0) if self._is_trial else instructions
                    ):
                        self._beat.lost_ms[game_id, program.player_id] += report.lost_ms
                        if report.failure:
                            await self._judge(game_id, program, _with_its_cause(report, run))
        finally:
            self.report.outputs.add(version=program.version, game_id=game_id, text=run.output)

    async def _judge(self, game_id: str, program: api.JobProgram, report: Report) -> None:
        """Whatever a program does once its game is over is no failure."""
        try:
            game = await patiently(self._server.games.get_game, GetGameRequest(game_id=game_id))
        except NotFoundError:  # it has yet to begin
            self._note(game_id, program, 0, report)
            return
        if not (game.over or game.position.HasField("outcome")):
            self._note(game_id, program, game.next_seq, report)

    def _note(self, game_id: str, program: api.JobProgram, seq: int, report: Report) -> None:
        kind = f"FAILURE_KIND_{report.failure.upper()}"
        self.report.failures.add(version=program.version, game_id=game_id, seq=seq, kind=kind, detail=report.words)


def _with_its_cause(report: Report, run: Run) -> Report:
    """A Python bot that does not load says why."""
    cause = os.pread(run.result, _CAUSE_BYTES, 0).partition(b"\n")[0].decode("ascii", "ignore").strip()
    return report._replace(words=cause) if report.failure == Failure.CRASH and cause and cause.isprintable() else report
