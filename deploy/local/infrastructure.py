"""A broker and a database, in whichever way this machine can run them."""

from pathlib import Path
from typing import Protocol

from deploy.local.engine import docker_answers
from deploy.local.jars import java, kafka_jars
from deploy.local.kafka import LocalKafka
from deploy.local.postgres import LocalPostgres, postgres_programs


class BackingServer(Protocol):
    def start(self) -> None:
        """Returns once it answers. After `kill` or `stop`, it comes back at the same address with the same data."""

    def kill(self) -> None: ...

    def stop(self) -> None: ...


class Kafka(BackingServer, Protocol):
    address: str


class Postgres(BackingServer, Protocol):
    url: str


def infrastructure(folder: Path) -> tuple[Kafka, Postgres]:
    """Neither is started yet. They are containers where a Docker engine answers, and otherwise local processes."""
    if docker_answers():
        # Imported late, since it is slow to load and of no use without an engine.
        from deploy.local.containers import ContainerKafka, ContainerPostgres

        return ContainerKafka(folder / "kafka"), ContainerPostgres(folder / "postgres")
    require_local_programs()
    return LocalKafka(folder / "kafka"), LocalPostgres(folder / "postgres")


def require_local_programs() -> None:
    """Says what is missing before anything has been started."""
    java()
    postgres_programs()
    kafka_jars()
