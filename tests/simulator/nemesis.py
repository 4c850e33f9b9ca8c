"""Crashes, freezes, restarts and rebalances, each a few steps after some process has begun a write."""

from contextlib import suppress

from rentier.errors import StorageError
from rentier.server.service_registry import WITH_TABLES
from rentier.v1.operator_service_pb2 import DropProjectionRequest, FillProjectionRequest
from tests.simulator.faults import Fault
from tests.simulator.groups import SESSION_S
from tests.simulator.world import settle

_PATIENCE_S = 2


class Nemesis:
    """What it has begun ends by itself: the dead are restarted, and the frozen wake."""

    def __init__(self, cluster):
        self._cluster, self._world, self._groups = cluster, cluster.world, cluster.groups
        self._random, self._busy = cluster.world.random_for("nemesis"), set()

    @property
    def is_done(self):
        return not self._busy

    async def run(self):
        random, world = self._random, self._world
        mishaps = [self._crash, self._crash, self._freeze, self._freeze, self._rebalance, self._stop]
        mishaps.append(self._replace_tables)
        for mishap in random.sample(mishaps, random.randint(2, 4)):
            writer = await self._writer_after(random.randint(1, 30))
            nodes = [node for node in self._cluster.network.nodes.values() if node not in self._busy]
            if nodes:
                node = writer if writer in nodes and world.random.random() < 0.8 else world.random.choice(nodes)
                self._busy.add(node)
                node.after_steps(world.random.randrange(12), lambda mishap=mishap, node=node: mishap(node))

    def relent(self):
        """Spares a process that has been too idle to reach the step that was picked for it."""
        for node in [node for node in self._busy if node.steps_left]:
            node.steps_left = 0
            self._busy.remove(node)

    async def _writer_after(self, writes):
        """None if the cluster falls quiet first."""
        found = self._world.loop.create_future()

        def count(process):
            nonlocal writes
            if not (writes := writes - 1):
                settle(found, process)

        self._world.on_write = count
        self._world.later(_PATIENCE_S, settle, found, None)
        return await found

    def _crash(self, node):
        self._world.note(Fault.CRASH, node.name)
        self._world.later(SESSION_S, self._groups.leave, node)
        self._end(node)

    def _stop(self, node):
        async def stop():
            await node.stop()
            self._end(node)

        self._world.note(Fault.STOP, node.name)
        node.spawn(stop())

    def _end(self, node):
        def restart():
            self._busy.remove(node)
            self._cluster.start(node.address)

        node.die()
        self._world.later(self._random.uniform(0.05, 3), restart)

    def _freeze(self, node):
        world, stores = self._world, self._cluster.broker.stores.values()
        span_s = self._random.choice((self._random.uniform(0.1, SESSION_S), *[self._random.uniform(2.5, 6)] * 3))
        owned = [store for store in stores if store.owner is node]

        def wake():
            world.say(f"{node.name} wakes")
            if lost := [str(store.partition) for store in owned if store.owner is not node]:
                world.note(Fault.WOKE_REPLACED, " ".join(lost))
            node.release()
            world.later(world.random.uniform(0, 1), come_back)

        def come_back():
            self._busy.remove(node)
            if span_s > SESSION_S:
                self._groups.join(node)

        world.note(Fault.FREEZE, f"{node.name} for {span_s:.1f} s")
        node.hold()
        if span_s > SESSION_S:
            world.later(SESSION_S, self._groups.leave, node)
        world.later(span_s, wake)

    def _rebalance(self, node):
        self._busy.remove(node)
        if moved := [service for service in node.names if self._groups.rebalance(service)]:
            self._world.note(Fault.REBALANCE, " ".join(moved))

    def _replace_tables(self, node):
        """The database loses a service's tables, or they are rebuilt as by `rentier rebuild`."""

        async def rebuild(service):
            operator = node.services.operator
            try:
                with suppress(StorageError):
                    await operator.drop_projection(DropProjectionRequest(service=service))
                    self._world.note(Fault.TABLES_REBUILT, service)
                    await operator.fill_projection(FillProjectionRequest(service=service))
            finally:
                self._busy.remove(node)

        services = [name for name in node.names if name in WITH_TABLES]
        if services and self._random.random() < 0.5:
            node.spawn(rebuild(self._random.choice(services)))
            return
        if services:
            self._cluster.database.lose_tables(service := self._random.choice(services))
            self._world.note(Fault.TABLES_DROPPED, service)
        self._busy.remove(node)
