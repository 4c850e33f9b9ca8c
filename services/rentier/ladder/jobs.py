"""Gives matches to runners, and makes void each one whose runner falls silent."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from rentier.domain.ladder.matches import announcement, player_id_of
from rentier.domain.ladder.state import LadderState
from rentier.errors import ConflictError, InputError, RentierError
from rentier.ladder.aggregate import LadderAggregate
from rentier.ladder.drawing import Drawing
from rentier.ladder.handler import LadderHandler
from rentier.ladder.outputs import store_outputs
from rentier.ladder.private_store import PrivateStore
from rentier.ladder.settlement import Settlement
from rentier.platform.clock import Clock, steady_clock
from rentier.platform.peers import Archive, Tournaments
from rentier.records.ids import ladder_of, match_id_of, match_number_of
from rentier.v1 import ladder_service_pb2 as api
from rentier.v1.act_pb2 import Act
from rentier.v1.ladder_log_pb2 import Match, MatchEnded
from rentier.v1.tournament_service_pb2 import DirectRequest

_WAIT_S = 2
_TICK_S = 1
# Counted in ticks and not by a clock, so that a stall of this process makes no match void.
_MOST_SILENT_TICKS = 8
_RUNNER_MISSED_MS = 10_000
_NO_RUNNER = "No runner is at work, so nothing is played until the host starts one."
_logger = logging.getLogger(__name__)


class Jobs:
    """Nothing of it is stored. After a takeover, the runners of the matches in play have the usual time to report."""

    def __init__(
        self,
        handler: LadderHandler,
        store: PrivateStore,
        tournaments: Tournaments,
        archive: Archive,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._handler, self._store, self._tournaments, self._clock = handler, store, tournaments, clock
        self._drawing, self._settlement = Drawing(random_bytes), Settlement(tournaments, archive)
        self._silent_ticks: dict[str, int] = {}  # by match
        self._runner_seen_ms, self._has_seen_a_runner, self._problem = steady_clock(), False, ""
        handler.lease.spawn(self._watch())

    def problem_of(self, state: LadderState) -> str:
        """Why the ladder cannot be played, as a sentence. Empty if it can."""
        if (ladder := self._handler.ladders.get(state.id)) is None:
            return ""
        if ladder.key is None:
            return f"The host lacks its key {state.opening.host_key.hex()}, without which this ladder cannot play."
        if steady_clock() - self._runner_seen_ms > _RUNNER_MISSED_MS:
            return self._problem or _NO_RUNNER
        return "" if self._has_seen_a_runner else self._problem

    async def take(self, request: api.TakeJobRequest) -> api.Job | None:
        if request.problem:
            self._problem = request.problem
            await asyncio.sleep(_WAIT_S)
            return None
        self._note_a_runner()
        give_up_ms = steady_clock() + _WAIT_S * 1000
        while (job := await self._draw()) is None and (left_ms := give_up_ms - steady_clock()) > 0:
            await self._handler.next_change(left_ms / 1000)
        return job

    async def keep(self, request: api.KeepJobRequest) -> bool:
        """False if the match is over."""
        self._note_a_runner()
        if not self.in_play(request.match_id):
            await self._handler.lease.confirm_ownership()
            return False
        self._silent_ticks.pop(request.match_id, None)
        for lost in request.lost:
            added = Act.AddTime(game_id=lost.game_id, player=lost.player_id, span_ms=lost.span_ms)
            await self._act(request.match_id, Act(why="The program had to wait for a processor.", add_time=added))
        return True

    async def begin(self, match_id: str) -> None:
        ladder, match = await self.require_in_play(match_id)
        await self._tournaments.announce_tournament(announcement(ladder.state, match))

    async def finish(self, report: api.FinishJobRequest) -> None:
        if found := self.in_play(report.match_id):
            ladder, match = found
            self._silent_ticks.pop(report.match_id, None)
            ended = await self._settlement.ending_of(ladder.state, match, report)
            if not ended.void_reason:
                await store_outputs(self._store, ladder.state, match, ended, report.outputs)
            await self._end(ladder, match, ended)
        await self._handler.lease.confirm_ownership()

    def in_play(self, match_or_game_id: str) -> tuple[LadderAggregate, Match] | None:
        ladder = self._handler.ladders.get(ladder_of(match_or_game_id))
        match = ladder and ladder.state.in_play.get(match_number_of(match_or_game_id))
        return (ladder, match) if ladder and match else None

    async def require_in_play(self, match_or_game_id: str) -> tuple[LadderAggregate, Match]:
        if found := self.in_play(match_or_game_id):
            return found
        await self._handler.lease.confirm_ownership()
        raise ConflictError("That match is over, or void.", "OVER")

    def stop_soon(self, ladder_id: str, number: int, reason: str) -> None:
        """Calls off a void match's tournament. If that fails, its programs' absence ends it before long."""

        async def stop() -> None:
            with suppress(RentierError):
                await self._handler.lease.durable()
                await self._act(match_id_of(ladder_id, number), Act(why=f"The match is void: {reason}.", cancel={}))

        self._handler.lease.spawn(stop())

    def _note_a_runner(self) -> None:
        self._runner_seen_ms, self._has_seen_a_runner, self._problem = steady_clock(), True, ""

    async def _draw(self) -> api.Job | None:
        """It passes over a ladder that is being changed. The caller tries again after the next record, or its wait."""
        free = (each.state for each in self._handler.ladders.values() if each.key and not each.lock.locked())
        if (drawn := self._drawing.next_match(free, now_ms := self._clock())) is None:
            return None
        state, match = drawn
        self._handler.ladders[state.id].draw(match, now_ms)
        await self._handler.lease.durable()
        job = api.Job(match_id=match_id_of(state.id, match.number), ladder_id=state.id, kind=match.kind)
        job.limits.CopyFrom(state.settings.limits)
        for version in (each for each in match.versions if each not in state.house):
            program = job.programs.add(version=version, player_id=player_id_of(version))
            program.code_hash = state.versions[version].code_hash
            program.must_play = self._drawing.must_play(state, version)
        return job

    async def _end(self, ladder: LadderAggregate, match: Match, ended: MatchEnded) -> None:
        """Only a match's first ending counts."""
        async with ladder.lock:
            if match.number not in ladder.state.in_play:
                return
            ladder.end(ended)
        self._drawing.note_ending(ladder.state, match, ended)
        if ended.void_reason:
            _logger.warning("A match is void: %s.", ended.void_reason, extra={"ladder": ladder.state.id})
            self.stop_soon(ladder.state.id, match.number, ended.void_reason)

    async def _act(self, match_id: str, act: Act) -> None:
        act.by = "ladder"
        with suppress(InputError):  # its game has ended, or it never began
            await self._tournaments.direct(DirectRequest(tournament_id=match_id, act=act))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_TICK_S)
            ids = [match_id_of(id_, n) for id_, each in self._handler.ladders.items() for n in each.state.in_play]
            self._silent_ticks = {match_id: self._silent_ticks.get(match_id, 0) + 1 for match_id in ids}
            for match_id in ids:
                if self._silent_ticks.get(match_id, 0) > _MOST_SILENT_TICKS and (found := self.in_play(match_id)):
                    await self._end(*found, MatchEnded(number=found[1].number, void_reason="its runner fell silent"))
