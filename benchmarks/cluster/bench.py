"""A cluster to measure."""

import asyncio
import json
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from deploy.local.infrastructure import Kafka, Postgres
from deploy.local.processes import ServiceProcess
from rentier.platform.key_folder import ensure_secret, load_keys
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.retry import with_retries
from rentier.records.codec import edition_message, options_message
from rentier.rules import load_edition, preset
from rentier.server.cluster import Cluster
from rentier.server.service_registry import ServiceSet
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, Seat
from rentier.v1.identity_pb2 import ROLE_OPERATOR, IssueTokenRequest
from rentier.v1.operator_service_pb2 import GetStatusRequest
from rentier.v1.tournament_pb2 import Terms

_PATIENCE_S = 600


class Bench:
    def __init__(self, kafka: Kafka, postgres: Postgres, folder: Path, partitions: int) -> None:
        self.kafka, self.folder = kafka, folder
        self.config = KafkaConfig(servers=kafka.address, prefix=folder.name)
        self.processes: list[ServiceProcess] = []
        self._env = {
            "RENTIER_KAFKA": kafka.address,
            "RENTIER_KAFKA_PREFIX": folder.name,
            "RENTIER_KAFKA_PARTITIONS": str(partitions),
            "RENTIER_DATABASE": postgres.url,
            "RENTIER_KEYS": str(folder / "keys"),
        }

    @contextmanager
    def running(self, groups: Sequence[str], arguments: Mapping[str, Sequence[str]] | None = None) -> Iterator["Bench"]:
        """The last process is the one that is called."""
        load_keys(self.folder / "keys")
        ensure_secret(self.folder / "keys/cluster.secret")
        os.environ["RENTIER_KEYS"] = self._env["RENTIER_KEYS"]
        try:
            for number, names in enumerate(groups):
                log, more = self.folder / f"{number}.log", (arguments or {}).get(names, ())
                self.processes.append(ServiceProcess(names.split(), self._env, log, arguments=more))
            self.mend()
            yield self
        finally:
            for process in self.processes:
                process.kill()

    @property
    def cluster(self) -> Cluster:
        return Cluster(self.processes[-1].address)

    def mend(self) -> None:
        for process in self.processes:
            if not process.running:
                process.start()
        for process in self.processes:
            process.wait_until_healthy()
        time.sleep(2)  # the last copy to join has its share, and the others are still setting up theirs

    def game_shares(self) -> dict[ServiceProcess, list[int]]:
        status = self.cluster.ask(lambda services: services.operator.get_status(GetStatusRequest()))
        shares = {copy.address: list(copy.partitions) for copy in status.copies if copy.service == "game"}
        return {process: shares[process.address] for process in self.processes if process.address in shares}

    def operator_token(self) -> str:
        request = IssueTokenRequest(role=ROLE_OPERATOR)
        return self.cluster.ask(lambda services: with_retries(services.account.issue_token)(request)).token

    def open(self, request: api.OpenTournamentRequest) -> str:
        return self.cluster.ask(
            lambda services: with_retries(services.tournament.open_tournament)(request)
        ).tournament_id

    def wait_for(self, tournament_id: str) -> None:
        async def wait(services: ServiceSet) -> None:
            request = api.GetTournamentRequest(tournament_id=tournament_id)
            async with asyncio.timeout(_PATIENCE_S):
                while not (await with_retries(services.tournament.get_tournament)(request)).finished:  # noqa: ASYNC110
                    await asyncio.sleep(0.5)

        self.cluster.ask(wait)


def buyers(entrants: int, seed: str, max_rounds: int, rounds: int = 1) -> api.OpenTournamentRequest:
    options = options_message(preset("arena", max_rounds=max_rounds))
    terms = Terms(rounds=rounds, rules="arena", edition=edition_message(load_edition()), options=options)
    seats = [Seat(name=f"bot {n}", bot="buyer", control=CONTROL_HOUSE_BOT) for n in range(entrants)]
    return api.OpenTournamentRequest(terms=terms, entrants=seats, seed=seed)


def when_logged(process: ServiceProcess, event: str, after_s: float) -> float:
    """Waits for the first such line after that moment, and returns its time."""
    for _ in range(_PATIENCE_S * 5):
        for line in process.log_file.read_text().rpartition("\n")[0].splitlines():
            if event in line and (at_s := datetime.fromisoformat(json.loads(line)["time"]).timestamp()) > after_s:
                return at_s
        time.sleep(0.2)
    raise SystemExit(f"{process.log_file} never said: {event}")
