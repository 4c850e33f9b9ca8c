"""Apache Kafka from its Maven artifacts: one KRaft node on the loopback interface."""

import base64
import socket
import struct
import uuid
from collections.abc import Mapping
from pathlib import Path

from deploy.local.child import Child, run_to_end
from deploy.local.jars import java, kafka_jars
from deploy.local.ports import HOST, free_port, require_free
from rentier.files import write_whole

USER = "rentier"
LONE_BROKER = {
    "process.roles": "broker,controller",
    "node.id": "1",
    "controller.listener.names": "CONTROLLER",
    "auto.create.topics.enable": "false",
    "group.initial.rebalance.delay.ms": "0",
    "offsets.topic.num.partitions": "2",
    "offsets.topic.replication.factor": "1",
    "transaction.state.log.num.partitions": "2",
    "transaction.state.log.replication.factor": "1",
    "transaction.state.log.min.isr": "1",
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": "2000",
    # After a kill, the broker cannot register again until its former session has run out.
    "broker.session.timeout.ms": "4000",
    "broker.heartbeat.interval.ms": "500",
    # The default of 128 MB would be a quarter of the heap.
    "log.cleaner.dedupe.buffer.size": str(16 * 1024 * 1024),
}
_METADATA, _SASL_HANDSHAKE, _SASL_AUTHENTICATE = 3, 17, 36
_JVM_OPTIONS = (
    "-Xms128m",
    "-Xmx512m",
    "-XX:+UseSerialGC",
    # For minutes after each start, the optimising compiler would take as much CPU time as the broker's own work.
    "-XX:TieredStopAtLevel=1",
    "-XX:+ExitOnOutOfMemoryError",
    "-Djava.net.preferIPv4Stack=true",
    f"-Dlog4j2.configurationFile={Path(__file__).with_name('log4j2.properties').as_uri()}",
)


class LocalKafka:
    """A broker whose settings, data and log (`kafka.log`) are in `folder`.

    Its listeners are called PLAINTEXT, at `address`, and CONTROLLER, at `controller_address`. `extra` is merged last
    into server.properties, and is read at each start. To add a listener, give it as `listeners`: it is put beside those
    two, and advertised as it is. Name it for its protocol, as in `SASL_SSL://127.0.0.1:PORT`, or else also give the
    whole of `listener.security.protocol.map`. With a `password`, its own two listeners admit only `USER`, by SASL.
    """

    def __init__(
        self, folder: Path, port: int | None = None, extra: Mapping[str, str] = {}, password: str = ""
    ) -> None:
        self.folder = folder.absolute()
        self.port = port or free_port()
        self.address = f"{HOST}:{self.port}"
        self.controller_address = f"{HOST}:{free_port()}"
        self.extra = dict(extra)
        self.password = password
        self.scram_users: list[str] = []  # for an empty folder, as `--add-scram` takes them
        self.cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")  # for an empty folder
        self.child = Child("Kafka", self.folder / "kafka.log")

    @property
    def pid(self) -> int:
        return self.child.pid

    def start(self) -> None:
        """Returns once it answers. After `kill` or `stop`, it comes back at the same address with the same data."""
        if self.child.running:
            return
        require_free(self.port, "Kafka")
        jvm = [java(), *_JVM_OPTIONS, "-cp", str(kafka_jars() / "*")]
        settings = self._write_settings()
        if not (self.folder / "data" / "meta.properties").exists():
            formatting = [
                "kafka.tools.StorageTool",
                "format",
                f"--cluster-id={self.cluster_id}",
                f"--config={settings}",
                *(f"--add-scram={user}" for user in self.scram_users),
            ]
            run_to_end("Formatting Kafka's storage", [*jvm, *formatting], cwd=self.folder)
        self.child.spawn([*jvm, "kafka.Kafka", settings], cwd=self.folder)
        self.child.wait_until(lambda: broker_answers(self.port, self.password))

    def kill(self) -> None:
        self.child.kill()

    def stop(self) -> None:
        self.child.stop()

    def _write_settings(self) -> Path:
        listeners = {"PLAINTEXT": self.address, "CONTROLLER": self.controller_address}
        for listener in filter(None, self.extra.get("listeners", "").split(",")):
            name, _, address = listener.strip().partition("://")
            listeners[name] = address
        protocols = ("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL")
        settings = {
            **LONE_BROKER,
            "controller.quorum.voters": f"1@{listeners['CONTROLLER']}",
            "inter.broker.listener.name": "PLAINTEXT",
            "listener.security.protocol.map": ",".join(["CONTROLLER:PLAINTEXT", *(f"{p}:{p}" for p in protocols)]),
            # Relative, since this file's format would garble a backslash, a comma or an accent in the folder's name.
            "log.dirs": "data",
            **(password_settings(self.password) if self.password else {}),
            **self.extra,
            "listeners": ",".join(f"{name}://{address}" for name, address in listeners.items()),
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o700)  # the broker makes files that anybody may read
        file = self.folder / "server.properties"
        write_whole(file, "".join(f"{key}={value}\n" for key, value in settings.items()).encode(), mode=0o600)
        return file


def password_settings(password: str) -> dict[str, str]:
    """The controller's listener needs it too, since topics can be deleted there."""
    module = "org.apache.kafka.common.security.plain.PlainLoginModule"
    login = f'{module} required username="{USER}" password="{password}" user_{USER}="{password}";'
    return {
        "listener.security.protocol.map": "CONTROLLER:SASL_PLAINTEXT,PLAINTEXT:SASL_PLAINTEXT",
        "sasl.enabled.mechanisms": "PLAIN",
        "sasl.mechanism.inter.broker.protocol": "PLAIN",
        "sasl.mechanism.controller.protocol": "PLAIN",
        "listener.name.controller.plain.sasl.jaas.config": login,
        "listener.name.plaintext.plain.sasl.jaas.config": login,
    }


def broker_answers(port: int, password: str = "") -> bool:
    """Whether a request for metadata lists a broker. An open port does not show that it has joined its cluster.

    The requests are written out because aiokafka needs an event loop, and the caller may be inside one.
    """
    try:
        with socket.create_connection((HOST, port), timeout=2) as connection, connection.makefile("rb") as answers:

            def ask(key: int, version: int, body: bytes) -> bytes:
                correlation, no_client_name = 1, -1
                request = struct.pack(">hhih", key, version, correlation, no_client_name) + body
                connection.sendall(struct.pack(">i", len(request)) + request)
                [size] = struct.unpack(">i", answers.read(4))
                return answers.read(size)

            if password:
                login = f"\0{USER}\0{password}".encode()
                ask(_SASL_HANDSHAKE, 1, struct.pack(">h", len("PLAIN")) + b"PLAIN")
                ask(_SASL_AUTHENTICATE, 0, struct.pack(">i", len(login)) + login)
            topics, create_topics = 0, False
            metadata = ask(_METADATA, 4, struct.pack(">i?", topics, create_topics))
            _correlation, _throttle_ms, brokers = struct.unpack_from(">iii", metadata)
    except (OSError, struct.error):
        return False
    return bool(brokers)
