"""The live tournaments of one partition."""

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


class TournamentDesk:
    def __init__(self, tenure: Tenure, clock: Clock, keys: Keyring, live: Streams) -> None:
        self._tenure, self._clock, self._keys = tenure, clock, keys
        self._contests: dict[str, Contest] = {}
        for tournament_id, entries in live.items():
            if records := whole_stream(TournamentRecord, tenure.partition, entries):
                self._add(tournament_id).resume([entry.value for entry in entries], records)

    def react(self, page: Page) -> None:
        for certificate in readable(Certificate, page):
            if contest := self._contests.get(certificate.table.tournament_id):
                contest.take(certificate)
                if contest.over:
                    del self._contests[contest.id]

    def work(self) -> bool:
        return False

    def open(self, application: Application, secret: bytes) -> None:
        self._add(application.tournament_id).begin(application, secret)

    def _add(self, tournament_id: str) -> Contest:
        contest = self._contests[tournament_id] = Contest(tournament_id, self._keys, self._clock, self._tenure.add)
        return contest
