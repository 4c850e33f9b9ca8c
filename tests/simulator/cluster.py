"""Server processes, each with the real services, router and partition runners, and the stores that they share."""

import asyncio
from functools import partial
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.bots.roster import load_roster
from rentier.gateway.limits import Limits
from rentier.platform.clock import system_clock
from rentier.platform.rpc.methods import OPERATOR
from rentier.platform.rpc.router import Router
from rentier.platform.runtime.partition_runner import PartitionRunner
from rentier.platform.tokens import Tokens
from rentier.records.keys import HostKey, Keyring
from rentier.server import wiring
from rentier.server.cluster import proxies
from rentier.server.resources import Public
from rentier.server.service_registry import GATEWAY, SERVICES
from rentier.server.wiring import Services
from tests.simulator.broker import Broker
from tests.simulator.database import SimulatedDatabase
from tests.simulator.groups import Groups
from tests.simulator.log import LAG_S, SimulatedLog
from tests.simulator.loop import Process
from tests.simulator.network import Network
from tests.simulator.receiver import Receiver

_DEADLINE_S = 10
_LIMITS = Limits(calls_per_s=100, actions_per_s=5000, streams=32, games=100)
_ROSTER = load_roster()


class Cluster:
    """The seed picks its shape: the partitions, the machines, what each runs, and how far its clock is off."""

    def __init__(self, world):
        random = world.random_for("cluster")
        self.world, self.network, self.receiver = world, Network(world), Receiver(world)
        self.broker = Broker(
            world, random.choice((2, 2, 3)), random.choice((7, 30, 1000, 1000)), random.choice((0, 0.025))
        )
        self.log, self.database = SimulatedLog(world, self.broker), SimulatedDatabase(world)
        self.groups = Groups(world, self.broker.partition_count)
        self.keys = Keyring([HostKey(Ed25519PrivateKey.from_private_bytes(random.randbytes(32)))])
        self.secret = random.randbytes(32)
        self.machines = {address: [] for address in "abc"[: random.choice((2, 3))]}
        for service in SERVICES:
            for address in random.sample(list(self.machines), 2 if service == "game" else random.choice((1, 2))):
                self.machines[address].append(service)
        for address in self.machines:
            world.clocks.skews_ms[address] = random.choice((0, random.randint(-300, 300)))
        self.projector_lag_s = random.choice((0, 1, 2, 2, 3, 3, 3, 4))
        self.gateways = [address for address, names in self.machines.items() if GATEWAY in names]
        self.processes, self._numbers = [], count(1)

    def start(self, address):
        node = self.network.nodes[address] = Node(self, address, f"{address}{next(self._numbers)}")
        self.processes.append(node)
        self.world.say(f"{node.name} starts: {' '.join(node.names)}")
        node.start()

    def router(self, address=""):
        return Router(self.log, self.network, _Directory(address, self.groups.copies), _DEADLINE_S)


async def _lagging(lag_s, run, number):
    LAG_S.set(lag_s)
    await run(number)


class _Directory:
    def __init__(self, address, of):
        self.address, self.of = address, of


class Node(Process):
    """One life of a machine's server."""

    def __init__(self, cluster, address, name):
        super().__init__(cluster.world.loop, name)
        self.address, self.names, self.is_alive = address, cluster.machines[address], True
        self._cluster, self.router = cluster, cluster.router(address)

        public = Public(Tokens(cluster.secret, system_clock), _LIMITS, cluster.receiver)
        randomness = SimpleNamespace(token_bytes=cluster.world.random_for(name).randbytes)
        with patch.object(wiring, "secrets", randomness):
            self.services = self.run_now(
                Services,
                cluster.log,
                cluster.database,
                cluster.keys,
                _ROSTER,
                self.names,
                proxies(self.router.call),
                public,
            )
        self.router.local.update({**self.services.by_name, OPERATOR: self.services.operator})
        for projector in (each for service in self.services.by_name.values() for each in service.projectors):
            projector.run = partial(_lagging, cluster.projector_lag_s, projector.run)
        self._runner = {
            name: PartitionRunner(name, service, partial(cluster.groups.confirm, name, self))
            for name, service in self.services.by_name.items()
        }
        self._jobs, self._is_stopping = [], False

    def start(self):
        self._jobs = [self.spawn(self._work(job)) for job in self.services.jobs]
        self._cluster.groups.join(self)

    def assign(self, service, numbers):
        self.call_soon(lambda: self._is_stopping or self._runner[service].assign(numbers))

    def die(self):
        self.hold()
        self.is_alive = False
        self._cluster.network.note_death(self)

    async def stop(self):
        """As on SIGTERM."""
        self._is_stopping = True
        for job in self._jobs:
            job.cancel()
        self._cluster.groups.leave(self)
        await asyncio.gather(*(runner.stop() for runner in self._runner.values()))

    async def _work(self, job):
        try:
            await job()
        except Exception as error:
            self._cluster.world.find("errors", f"{self.name} has ended with {error!r}", error)
