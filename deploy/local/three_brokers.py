"""A Kafka cluster that survives the loss of a node: three of them, each both a broker and a controller."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from deploy.local.kafka import LocalKafka

# Kafka's own defaults, where a lone broker has others.
_REPLICATED = {
    "offsets.topic.replication.factor": "3",
    "transaction.state.log.replication.factor": "3",
    "transaction.state.log.min.isr": "2",
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": "10000",
    "broker.session.timeout.ms": "9000",
    "broker.heartbeat.interval.ms": "2000",
}
# As docs/operations.md asks of every cluster.
_QUICK_FAILOVER = {"request.timeout.ms": "10000"}
# Enough for every node to coordinate some groups and some transactions.
_SPREAD = {"offsets.topic.num.partitions": "3", "transaction.state.log.num.partitions": "3"}


class ThreeBrokers:
    """`nodes` is by node id. Two of them must run for any to answer."""

    def __init__(self, folder: Path) -> None:
        self.nodes = {number: LocalKafka(folder / str(number)) for number in (1, 2, 3)}
        self.address = ",".join(node.address for node in self.nodes.values())
        voters = ",".join(f"{number}@{node.controller_address}" for number, node in self.nodes.items())
        for number, node in self.nodes.items():
            node.cluster_id = self.nodes[1].cluster_id
            node.extra = _REPLICATED | _QUICK_FAILOVER | _SPREAD
            node.extra |= {"node.id": str(number), "controller.quorum.voters": voters}

    def start(self) -> None:
        """Returns once all three answer."""
        with ThreadPoolExecutor() as threads:
            list(threads.map(LocalKafka.start, self.nodes.values()))

    def kill(self) -> None:
        for node in self.nodes.values():
            node.kill()
