"""Three brokers that services reach only through forwarders, and only by SCRAM over TLS or by a client certificate."""

import asyncio
import json
import secrets
from contextlib import AsyncExitStack, asynccontextmanager

from aiokafka.admin import AIOKafkaAdminClient

from deploy.local.ports import HOST, free_port
from deploy.local.three_brokers import ThreeBrokers
from tests.cluster.faults.forwarder import Forwarder
from tests.support.certificates import make_certificate
from tests.support.hosting import until

# These are also the names of their listeners.
SCRAM, CERTIFICATE = "SASL_SSL", "SSL"
_MECHANISMS = ("SCRAM-SHA-256", "SCRAM-SHA-512")


class SecuredBrokers(ThreeBrokers):
    """`forwarders` is by protocol, and then by node id."""

    def __init__(self, folder):
        super().__init__(folder)
        folder.mkdir(parents=True)
        self.password = secrets.token_hex(8)
        self._authority, key = make_certificate(folder / "broker")
        self._client = make_certificate(folder / "client")
        (folder / "store.pem").write_bytes(key.read_bytes() + self._authority.read_bytes())
        self.forwarders = {
            protocol: {number: Forwarder(f"{HOST}:{free_port()}") for number in self.nodes}
            for protocol in (SCRAM, CERTIFICATE)
        }
        for number, node in self.nodes.items():
            own = {protocol: each[number] for protocol, each in self.forwarders.items()}
            advertised = {"PLAINTEXT": node.address} | {protocol: each.address for protocol, each in own.items()}
            node.scram_users = [f"{each}=[name=rentier,password={self.password}]" for each in _MECHANISMS]
            node.extra |= {
                "listeners": ",".join(f"{protocol}://{each.target}" for protocol, each in own.items()),
                "advertised.listeners": ",".join(f"{name}://{address}" for name, address in advertised.items()),
                "sasl.enabled.mechanisms": ",".join(_MECHANISMS),
                "ssl.keystore.type": "PEM",
                "ssl.keystore.location": str(folder / "store.pem"),
                "ssl.truststore.type": "PEM",
                "ssl.truststore.location": str(self._client[0]),
                "listener.name.ssl.ssl.client.auth": "required",
            }
            login = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
            node.extra |= {f"listener.name.sasl_ssl.{each.lower()}.sasl.jaas.config": login for each in _MECHANISMS}

    def settings(self, protocol):
        """For a service."""
        brokers = ",".join(each.address for each in self.forwarders[protocol].values())
        settings = {"": brokers, "_PROTOCOL": protocol, "_CA_FILE": self._authority}
        if protocol == SCRAM:
            settings |= {"_USERNAME": "rentier", "_PASSWORD": self.password}
        else:
            settings |= {"_CERT_FILE": self._client[0], "_KEY_FILE": self._client[1]}
        return {f"RENTIER_KAFKA{name}": str(value) for name, value in settings.items()}

    @asynccontextmanager
    async def running(self):
        async with AsyncExitStack() as stack:
            for forwarders in self.forwarders.values():
                for forwarder in forwarders.values():
                    await stack.enter_async_context(forwarder)
            stack.callback(self.kill)
            await asyncio.to_thread(self.start)
            yield self


async def partitions(node):
    """With Kafka's own, whose leaders are the coordinators of groups and transactions."""
    admin = AIOKafkaAdminClient(bootstrap_servers=node.address)
    try:
        await admin.start()
        topics = await admin.describe_topics()
    finally:
        await admin.close()
    return {(topic["topic"], each["partition"]): each for topic in topics for each in topic["partitions"]}


async def once_in_sync(node):
    async def all_are():
        await asyncio.sleep(0.5)
        found = await partitions(node)
        return all(len(each["isr"]) == 3 for each in found.values()) and found

    return await until(all_are)


def controller_known_to(node):
    return json.loads((node.folder / "data/__cluster_metadata-0/quorum-state").read_text())["leaderId"]
