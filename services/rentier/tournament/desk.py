"""The live tournaments of one partition."""

import asyncio
import heapq
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rentier.log import Page
from rentier.runtime.clock import StepDetector
from rentier.runtime.progress import Streams
from rentier.runtime.reading import readable, whole_stream
from rentier.runtime.tenure import Tenure
from rentier.tournament.application import Application
from rentier.tournament.contest import Contest, Host
from rentier.tournament.ratings import History
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.tournament_pb2 import TournamentRecord

_T = TypeVar("_T")
_AWAIT_S = 2


class TournamentDesk:
    def __init__(self, tenure: Tenure, host: Host, live: Streams) -> None:
        self._tenure, self._host, self._clock = tenure, host, host.clock
        self._contests: dict[str, Contest] = {}
        # A heap, by the wall clock, in which only those that are also in `_set_for` count.
        self._alarms: list[tuple[int, str]] = []
        self._set_for: dict[str, int] = {}
        self._steps = StepDetector(host.clock)
        self._growth: dict[str, asyncio.Event] = {}
        for tournament_id, entries in live.items():
            if records := whole_stream(TournamentRecord, tenure.partition, entries):
                contest = self._contests[tournament_id] = Contest(tournament_id, host, self._write)
                contest.resume([entry.value for entry in entries], records)
                self._move_on(contest)

    def react(self, page: Page) -> None:
        for certificate in readable(Certificate, page):
            if contest := self._contests.get(certificate.table.tournament_id):
                contest.take(certificate)
                self._move_on(contest)

    def work(self) -> bool:
        """It is called at least once a second, which is exact enough for a round's start."""
        if self._steps.step_ms():
            self._alarms, self._set_for = [], {}
            for contest in list(self._contests.values()):
                self._move_on(contest)
        while self._alarms and self._alarms[0][0] <= self._clock():
            due_ms, tournament_id = heapq.heappop(self._alarms)
            if self._set_for.get(tournament_id) == due_ms:
                del self._set_for[tournament_id]
                self._move_on(self._contests[tournament_id])
        return False

    def open(self, application: Application, secret: bytes, history: History) -> None:
        contest = Contest(application.tournament_id, self._host, self._write)
        contest.begin(application, secret, history)
        self._contests[contest.id] = contest
        self._move_on(contest)

    async def change(self, tournament_id: str, step: Callable[[Contest], _T]) -> _T | None:
        """None if the tournament is not in play. Even a refusal waits until what it rests on is vouched for."""
        try:
            if (contest := self._contests.get(tournament_id)) is None:
                return None
            answer = step(contest)
            self._move_on(contest)
            return answer
        finally:
            await self._tenure.vouched()

    async def length_past(self, tournament_id: str, known: int) -> int | None:
        """Waits a moment for the log to be longer than that. None if the tournament is not in play."""
        contest = self._contests.get(tournament_id)
        if contest and contest.course.length <= known:
            with suppress(TimeoutError):
                async with asyncio.timeout(_AWAIT_S):
                    await self._growth.setdefault(tournament_id, asyncio.Event()).wait()
        length = contest.course.length if contest and not contest.course.over else None
        await (self._tenure.durable() if contest else self._tenure.vouched())
        return length

    def _write(self, tournament_id: str, entry: bytes) -> None:
        self._tenure.add(tournament_id, entry)
        if growth := self._growth.pop(tournament_id, None):
            growth.set()

    def _move_on(self, contest: Contest) -> None:
        due_ms = contest.move_on()
        if contest.course.over:
            del self._contests[contest.id]
            self._set_for.pop(contest.id, None)
        elif 0 < due_ms < self._set_for.get(contest.id, due_ms + 1):
            self._set_for[contest.id] = due_ms
            heapq.heappush(self._alarms, (due_ms, contest.id))
