"""The broker's consumer groups, which hand out each service's partitions and say where its copies are."""

from collections import defaultdict

from rentier.errors import UnavailableError

# The least that RENTIER_KAFKA_SESSION_S allows.
SESSION_S = 2
_HEARTBEAT_S = 0.5


class Groups:
    """Each member hears of a new share in its own time, so for a while two can believe that they own a partition."""

    def __init__(self, world, partition_count):
        self._world, self._partition_count = world, partition_count
        self._shares = defaultdict(dict)  # by service and node
        self._generation = defaultdict(int)

    def join(self, node):
        for service in node.names:
            self._shares[service][node] = []
            self.rebalance(service)

    def leave(self, node):
        for service in node.names:
            if self._shares[service].pop(node, None) is not None:
                self.rebalance(service)

    def rebalance(self, service):
        """Says whether any partition has moved."""
        shares, random = self._shares[service], self._world.random
        before, nodes = dict(shares), random.sample(list(shares), len(shares))
        self._generation[service] += 1
        for place, node in enumerate(nodes):
            shares[node] = list(range(place, self._partition_count, len(nodes)))
            heard_s = _HEARTBEAT_S * random.random() ** 2
            self._world.later(heard_s, self._tell, node, service, self._generation[service])
        return shares != before

    async def confirm(self, service, node, number):
        is_assigned = number in self._shares[service].get(node, ())
        await self._world.travel()
        if not is_assigned:
            raise UnavailableError(f"Partition {number} of {service} is not assigned here just now.")

    async def copies(self, service):
        copies = {node.address: numbers for node, numbers in self._shares[service].items()}
        await self._world.travel()
        return copies

    def _tell(self, node, service, generation):
        if generation == self._generation[service]:
            node.assign(service, set(self._shares[service][node]))
