"""The live tournaments of one partition."""

import asyncio
import heapq
from contextlib import suppress

from rentier.log import Page
from rentier.records.keys import Keyring
from rentier.runtime.clock import Clock
from rentier.runtime.progress import Streams
from rentier.runtime.reading import readable, whole_stream
from rentier.runtime.tenure import Tenure
from rentier.tournament.application import Application
from rentier.tournament.contest import Contest
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.tournament_pb2 import TournamentRecord

_AWAIT_S = 2


class TournamentDesk:
    def __init__(self, tenure: Tenure, clock: Clock, keys: Keyring, live: Streams) -> None:
        self.contests: dict[str, Contest] = {}
        self._tenure, self._clock, self._keys = tenure, clock, keys
        self._expiries: list[tuple[int, str]] = []  # a heap
        self._growth: dict[str, asyncio.Event] = {}
        for tournament_id, entries in live.items():
            if records := whole_stream(TournamentRecord, tenure.partition, entries):
                contest = Contest(tournament_id, keys, clock, self._write)
                contest.resume([entry.value for entry in entries], records)
                self._keep(contest)

    def react(self, page: Page) -> None:
        for certificate in readable(Certificate, page):
            if contest := self.contests.get(certificate.table.tournament_id):
                contest.take(certificate)
                self._drop_if_over(contest)

    def work(self) -> bool:
        while self._expiries and self._expiries[0][0] <= self._clock():
            contest = self.contests.get(heapq.heappop(self._expiries)[1])
            if contest and contest.open_until_ms:
                contest.call_off("it did not start in time")
                self._drop_if_over(contest)
        return False

    def open(self, application: Application, secret: bytes) -> None:
        contest = Contest(application.tournament_id, self._keys, self._clock, self._write)
        contest.begin(application, secret)
        self._keep(contest)

    async def durable(self) -> None:
        await self._tenure.durable()

    async def length_past(self, tournament_id: str, known: int) -> int | None:
        """Waits a moment for the log to be longer than that. None if the tournament is not in play."""
        contest = self.contests.get(tournament_id)
        if contest and contest.length <= known:
            with suppress(TimeoutError):
                async with asyncio.timeout(_AWAIT_S):
                    await self._growth.setdefault(tournament_id, asyncio.Event()).wait()
        length = contest.length if contest and not contest.over else None
        await self._tenure.durable()
        return length

    def _write(self, tournament_id: str, entry: bytes) -> None:
        self._tenure.add(tournament_id, entry)
        if growth := self._growth.pop(tournament_id, None):
            growth.set()

    def _keep(self, contest: Contest) -> None:
        self.contests[contest.id] = contest
        self._drop_if_over(contest)
        if contest.open_until_ms:
            heapq.heappush(self._expiries, (contest.open_until_ms, contest.id))

    def _drop_if_over(self, contest: Contest) -> None:
        if contest.over:
            del self.contests[contest.id]
