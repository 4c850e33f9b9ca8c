"""The live tournaments of one partition."""

from rentier.log import Page
from rentier.records.keys import Keyring
from rentier.runtime.clock import Clock
from rentier.runtime.progress import Streams
from rentier.runtime.reading import decode
from rentier.runtime.tenure import Tenure
from rentier.tournament.application import Application
from rentier.tournament.contest import Contest
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.tournament_pb2 import TournamentRecord


class TournamentDesk:
    def __init__(self, tenure: Tenure, clock: Clock, keys: Keyring, live: Streams) -> None:
        self._tenure, self._clock, self._keys = tenure, clock, keys
        self._contests: dict[str, Contest] = {}
        for tournament_id, entries in live.items():
            records = [decode(TournamentRecord, tenure.partition, entry) for entry in entries]
            self._add(tournament_id).resume([entry.value for entry in entries], records)
        # With those that were over before this tenure, which the projection has, these are all that there are.
        self._known = set(live)

    def react(self, page: Page) -> None:
        for entry in page.entries:
            certificate = decode(Certificate, page.partition, entry)
            if contest := self._contests.get(certificate.table.tournament_id):
                contest.take(certificate)
                if contest.over:
                    del self._contests[contest.id]

    def work(self) -> bool:
        return False

    async def open(self, application: Application, secret: bytes) -> bool:
        """Says whether it is new."""
        is_new = application.tournament_id not in self._known
        if is_new:
            self._known.add(application.tournament_id)
            self._add(application.tournament_id).begin(application, secret)
        await self._tenure.durable()
        return is_new

    def _add(self, tournament_id: str) -> Contest:
        contest = self._contests[tournament_id] = Contest(tournament_id, self._keys, self._clock, self._tenure.add)
        return contest
