"""The broker and the database in containers, with the interfaces of `LocalKafka` and `LocalPostgres`.

A stopped container keeps its data, and is removed when this process ends.
The variables KAFKA_IMAGE and POSTGRES_IMAGE name other images, as they do for compose.yaml.
"""

import atexit
import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from testcontainers.core.container import DockerContainer

from deploy.local.child import POLL_S, START_TIMEOUT_S, STOP_TIMEOUT_S
from deploy.local.errors import ClusterError
from deploy.local.kafka import LONE_BROKER, broker_answers
from deploy.local.passwords import kept_password
from deploy.local.ports import HOST, free_port
from deploy.local.postgres import ROLE, database_is_ready, database_url

KAFKA_IMAGE = "apache/kafka:4.4.0"
POSTGRES_IMAGE = "postgres:17"


class _Container:
    def __init__(
        self, image: str, env: dict[str, str], inner_port: int, port: int, answers: Callable[[], bool], log_file: Path
    ) -> None:
        self._container = DockerContainer(image, env=env)
        # A fixed port survives a restart. Docker takes an interface with it, though `with_bind_ports` does not.
        self._container.ports[str(inner_port)] = (HOST, port)  # type: ignore[assignment]
        self._answers = answers
        self._log_file = log_file
        self._created = False

    def start(self) -> None:
        """Returns once it answers. After `kill` or `stop`, it comes back at the same address with the same data."""
        if not self._created:
            self._container.start()
            self._created = True
            # testcontainers' reaper would do it, but is turned off wherever its image cannot be pulled.
            atexit.register(self._container.stop)
        elif not self._running():
            self._container.get_wrapped_container().start()
        deadline = time.monotonic() + START_TIMEOUT_S
        while not self._answers():
            if not self._running() or time.monotonic() > deadline:
                self._save_log()
                raise ClusterError(f"{self._container.image} did not start. Its log is {self._log_file}.")
            time.sleep(POLL_S)

    def kill(self) -> None:
        if self._running():
            self._container.get_wrapped_container().kill()
            self._container.wait()

    def stop(self) -> None:
        if self._created:
            self._container.get_wrapped_container().stop(timeout=STOP_TIMEOUT_S)
            self._save_log()

    def _running(self) -> bool:
        self._container.reload()
        return self._container.status == "running"

    def _save_log(self) -> None:
        self._log_file.parent.mkdir(parents=True, exist_ok=True)
        self._log_file.write_bytes(self._container.get_wrapped_container().logs())


class ContainerKafka(_Container):
    """Only the PLAINTEXT listener is published, so a test that adds a listener through `extra` needs `LocalKafka`.

    testcontainers' own Kafka class is not used: it takes only Confluent's image, and picks a new port at each start.
    """

    def __init__(self, folder: Path, port: int | None = None, extra: Mapping[str, str] = {}) -> None:
        self.port = port or free_port()
        self.address = f"{HOST}:{self.port}"
        settings = {
            **LONE_BROKER,
            "controller.quorum.voters": "1@localhost:9093",
            # The broker also calls itself, and the published port does not exist inside its container.
            "listeners": "PLAINTEXT://:9092,CONTROLLER://localhost:9093,INNER://localhost:9094",
            "advertised.listeners": f"PLAINTEXT://{self.address},INNER://localhost:9094",
            "inter.broker.listener.name": "INNER",
            "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,INNER:PLAINTEXT",
            "log.dirs": "/var/lib/kafka/data",
            **extra,
        }
        env = {image_variable(name): value for name, value in settings.items()}
        env["KAFKA_HEAP_OPTS"] = "-Xms128m -Xmx512m"
        image = os.environ.get("KAFKA_IMAGE") or KAFKA_IMAGE
        super().__init__(image, env, 9092, self.port, lambda: broker_answers(self.port), folder / "kafka.log")


class ContainerPostgres(_Container):
    def __init__(self, folder: Path, port: int | None = None) -> None:
        self.port = port or free_port()
        password = kept_password(folder / "password")
        self.url = database_url(password, self.port)
        env = {"POSTGRES_USER": ROLE, "POSTGRES_PASSWORD": password}
        image, log_file = os.environ.get("POSTGRES_IMAGE") or POSTGRES_IMAGE, folder / "postgres.log"
        super().__init__(image, env, 5432, self.port, lambda: database_is_ready(self.url), log_file)
        self._container.with_command(["postgres", "-c", "max_connections=200"])


def image_variable(setting: str) -> str:
    """The environment variable from which Kafka's image takes a setting."""
    return "KAFKA_" + setting.upper().replace("_", "__").replace("-", "___").replace(".", "_")
