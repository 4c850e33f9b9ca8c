"""A cluster to test, and the embedded run that it is compared with."""

import asyncio
import json
import secrets
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

from prometheus_client.parser import text_string_to_metric_families

from deploy.local.processes import ServiceProcess
from rentier.audit.game import audit_entries
from rentier.bots.roster import load_roster
from rentier.errors import UnavailableError
from rentier.platform.key_folder import ensure_secret, load_keys
from rentier.platform.log import AUCTIONS, AUDITS, GAMES
from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.retry import with_retries
from rentier.platform.runtime.database import SqliteDatabase
from rentier.platform.settings import Settings
from rentier.records.keys import Keyring
from rentier.server.cluster import Cluster
from rentier.server.wiring import Services
from rentier.tournament.creation import new_with_field
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.operator_service_pb2 import GetStatusRequest
from tests.support.command import answer, rentier
from tests.support.games import KEY, records_of
from tests.support.hosting import result_of, streams, until

EVERYTHING = "archive auction bank game notification tournament"
FREEZING_BOT = f"freezing={Path(__file__).with_name('freezing_bot.py')}:Freezing"


class Rig:
    def __init__(self, kafka, postgres, folder):
        self.kafka, self.postgres, self.folder = kafka, postgres, folder
        self.name = f"test_{secrets.token_hex(4)}"
        self.config = KafkaConfig(servers=kafka.address, prefix=self.name, partitions=4)
        self.processes = []
        load_keys(folder / "keys")
        ensure_secret(folder / "keys/cluster.secret")
        self.env = {
            "RENTIER_KAFKA": kafka.address,
            "RENTIER_KAFKA_PREFIX": self.name,
            "RENTIER_KAFKA_PARTITIONS": "4",
            "RENTIER_DATABASE": f"{postgres.url.rpartition('/')[0]}/{self.name}",
            "RENTIER_KEYS": str(folder / "keys"),
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        for process in self.processes:
            process.kill()

    def start(self, *groups, arguments=()):
        """Each group is the services of one process, with spaces."""
        for names in groups:
            log_file = self.folder / f"{len(self.processes)}-{names.replace(' ', '-')}.log"
            bots = arguments if "game" in names else ()
            self.processes.append(ServiceProcess(names.split(), self.env, log_file, arguments=bots))
        self.mend()
        return self

    def mend(self):
        """Starts whatever is not running, and waits until every copy has its share."""
        self.kafka.start()
        self.postgres.start()
        for process in self.processes:
            if not process.running:
                process.start()
        for process in self.processes:
            process.wait_until_healthy()
        wanted = {(service, process.address) for process in self.processes for service in process.services}
        listed_as = {process.internal_address: process.address for process in self.processes}

        async def is_shared_out():
            owners = await self.owners(self.address)
            return {(each.service, listed_as.get(each.address, each.address)) for each in owners} == wanted

        # The caller may be inside an event loop.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, until(is_shared_out)).result()

    async def owners(self, address):
        """The copies that have partitions, as `rentier status` would list them."""
        await asyncio.sleep(0.2)
        settings = Settings(keys=self.env["RENTIER_KEYS"])
        with suppress(UnavailableError):
            async with Cluster(address, settings).reading() as services:
                status = await services.operator.get_status(GetStatusRequest())
                return [each for each in status.copies if each.partitions]
        return []

    def copies(self, service):
        return [process for process in self.processes if service in process.services]

    @property
    def address(self):
        return ",".join(process.address for process in reversed(self.processes) if process.services != ("gateway",))

    def run(self, *call, **options):
        return rentier(*call, "--server", self.address, env=self.env, **options)

    def answer(self, *call):
        return answer(*call, "--server", self.address, env=self.env)

    @asynccontextmanager
    async def services(self):
        async with Cluster(self.address).hosting({}) as services:
            yield services

    async def result_of(self, request):
        async with self.services() as services:
            calls = {name: with_retries(call) for name, call in vars(services.tournament).items()}
            return await result_of(SimpleNamespace(**calls), request)

    async def stored(self, request):
        async with open_kafka_log(self.config) as log:
            return await stored(log, request)


def logged(process):
    return [json.loads(line) for line in process.log_file.read_text().splitlines()]


def metric(process, name, **labels):
    with build_opener(ProxyHandler({})).open(f"http://{process.metrics_address}/metrics", timeout=10) as page:
        samples = [
            sample for family in text_string_to_metric_families(page.read().decode()) for sample in family.samples
        ]
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


async def stored(log, request, starts=None):
    """What each topic holds of one tournament's games."""
    found = {topic: await streams(log, topic, starts) for topic in (GAMES, AUCTIONS, AUDITS)}
    own = new_with_field(request).tournament_id
    return {topic: {key: x for key, x in keyed.items() if key.startswith(own)} for topic, keyed in found.items()}


async def on_the_embedded_log(request):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SqliteLog(Path(folder, "log"))) as log,
        closing(SqliteDatabase(Path(folder, "tables"))) as database,
    ):
        services = Services(log, database, Keyring([KEY]), load_roster([FREEZING_BOT]))
        async with services.running():
            return await result_of(services.tournament, request), await stored(log, request)


def play_in(topics):
    """Every move, bid and certificate, without what differs between two runs: times, keys and hashes."""
    return (
        {key: [(r.seat, r.command, r.events) for r in records_of(entries)] for key, entries in topics[GAMES].items()},
        {
            key: [(r.number, r.taken, r.closed) for r in map(AuctionRecord.FromString, x)]
            for key, x in topics[AUCTIONS].items()
        },
        {key: len(certificates) for key, certificates in topics[AUDITS].items()},
    )


async def assert_ends_as_if_undisturbed(rig, request, seen_earlier=None):
    result = await rig.result_of(request)
    topics = await rig.stored(request)
    expected, expected_topics = await on_the_embedded_log(request)
    assert result == expected
    assert play_in(topics) == play_in(expected_topics)
    assert [audit_entries(entries, key).reason for key, entries in topics[GAMES].items()] == [None] * len(result[1])
    for topic, keyed in (seen_earlier or {}).items():
        assert all(topics[topic][key][: len(entries)] == entries for key, entries in keyed.items())
