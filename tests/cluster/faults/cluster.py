"""A small cluster on the secured brokers, which begins as the last release, and the load that plays on it."""

import asyncio
import signal
from contextlib import asynccontextmanager

from benchmarks.soak.loads import Load
from deploy.local.processes import RENTIER, ServiceProcess, environment_with
from rentier.tools.load.channel import RetryingChannel, Target
from rentier.v1.archive_service_pb2 import ListGamesRequest
from tests.cluster.faults.brokers import CERTIFICATE, SCRAM, SecuredBrokers
from tests.cluster.faults.forwarder import Forwarder
from tests.cluster.rig import Rig
from tests.support.command import rentier
from tests.support.hosting import until

# Each is one process. One instance of `game` has a way to the brokers of its own, and so can be cut off alone.
LAYOUT = {
    "readers": ("archive auction bank", SCRAM, {}),
    "game 1": ("game", SCRAM, {}),
    "game 2": ("game", CERTIFICATE, {}),
    "others": ("tournament account notification", SCRAM, {}),
    "gateway": ("gateway", SCRAM, {"RENTIER_KAFKA_SASL_MECHANISM": "SCRAM-SHA-256"}),
}
# Short games, so that some end and others begin during each fault.
_GAMES = 8
_LOAD = [f"--games={_GAMES}", "--seats=2", "--connections=4", "--rate=20", "--max-rounds=10", "--warm-up=0"]
_LONGEST_S = 600


class Instance(ServiceProcess):
    """Of the release that `command` runs."""

    def __init__(self, command, services, env, log_file):
        super().__init__(services.split(), env, log_file)
        self._command = [*command, "serve", *self.services, "--listen", self.address]

    def start(self):
        self.child.spawn(self._command, env=environment_with(self.env))

    async def until_ready(self):
        await asyncio.to_thread(self.wait_until_healthy)

    async def until_it_logs(self, words):
        async def has_logged():
            self.child.require_running()
            await asyncio.sleep(0.1)
            return words in self.log_file.read_text()

        await until(has_logged)

    async def terminate(self):
        assert await asyncio.to_thread(self.stop) == 0


class LoadedCluster:
    """`old` and `new` are by the names of `LAYOUT`. Players connect to `entrance`, as to a load balancer."""

    def __init__(self, rig, released_command):
        self.brokers, self.postgres, self.rig, self._released_command = rig.kafka, rig.postgres, rig, released_command
        self.old = {name: self.instance(name, is_released=True) for name in LAYOUT}
        self.new = {name: self.instance(name, is_released=False) for name in LAYOUT}
        self.entrance = Forwarder(self.old["gateway"].address)
        self._loads = 0

    def instance(self, name, is_released):
        services, protocol, more = LAYOUT[name]
        env = self.rig.env | self.brokers.settings(protocol) | more
        log_file = self.rig.folder / f"{len(self.rig.processes)}-{'old' if is_released else 'new'}-{name}.log"
        self.rig.processes.append(Instance(self._released_command if is_released else RENTIER, services, env, log_file))
        return self.rig.processes[-1]

    async def start(self):
        for instance in self.old.values():
            instance.start()
        for instance in self.old.values():
            await instance.until_ready()
        call = ["token", "operator", "--server", self.old["others"].address, "--json"]
        self._token = (await asyncio.to_thread(rentier, *call, env=self.rig.env)).json["token"]
        self.operator = RetryingChannel(Target(self.entrance.address, self._token), self._token, _LONGEST_S)

    async def under_load(self, fault, *options):
        """Returns the report of a load that plays from before the fault until every game has moved after it."""
        self._loads += 1
        self._load = load = Load(f"load {self._loads}", self.rig.folder)
        call = ["load", f"--server={self.entrance.address}", *_LOAD, f"--seconds={_LONGEST_S}", "--verify", "--json"]
        load.spawn([*RENTIER, *call, *options], env=environment_with({"RENTIER_TOKEN": self._token}))
        try:
            await self.until_every_game_has_moved()
            await fault(self)
            await self.until_every_game_has_moved()
            load.send(signal.SIGUSR1)

            async def has_ended():
                return not load.running

            await until(has_ended, _LONGEST_S)
            return load.report()
        finally:
            load.kill()

    async def games_in_play(self):
        """The length of each one's log."""
        listed = await self.operator.call(ListGamesRequest(in_play_only=True))
        return {game.game_id: game.records for game in listed.games}

    async def until_every_game_has_moved(self):
        """And until every table has a game, which takes the services that begin one."""

        async def look():
            await asyncio.sleep(0.5)
            assert self._load.running, self._load.log_file.read_text()
            return await self.games_in_play()

        async def at_every_table():
            return len(games := await look()) == _GAMES and games

        async def all_have_moved():
            return all(records >= before.get(game_id, -3) + 3 for game_id, records in (await look()).items())

        before = await until(at_every_table)
        await until(all_have_moved)


@asynccontextmanager
async def released_cluster(folder, postgres, released_command):
    async with SecuredBrokers(folder / "kafka").running() as brokers:
        with Rig(brokers, postgres, folder / "cluster") as rig:
            cluster = LoadedCluster(rig, released_command)
            async with cluster.entrance:
                await cluster.start()
                try:
                    yield cluster
                finally:
                    await cluster.operator.close()
