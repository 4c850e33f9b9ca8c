"""The broker of compose.yaml as a local process, with its variables turned into settings by the image's own class."""

import os
import re
from contextlib import AsyncExitStack

import pytest
import yaml

from deploy.local.child import Child, run_to_end
from deploy.local.compose_cluster import COMPOSE_FILE
from deploy.local.jars import java, kafka_jars
from deploy.local.kafka import broker_answers
from deploy.local.passwords import kept_password
from deploy.local.ports import HOST, free_port
from rentier.errors import InputError
from rentier.platform.log import GAMES, Partition, owning
from rentier.platform.settings import load_settings
from rentier.server.stores import open_stores

pytestmark = pytest.mark.cluster


def compose_on_loopback(folder, port, password):
    text = re.sub(r"\$\{BROKER_PASSWORD.*?\}", password, COMPOSE_FILE.read_text())
    text = re.sub(r"(kafka|(?<=//)):9092", f"{HOST}:{port}", text).replace("localhost:9093", f"{HOST}:{free_port()}")
    return yaml.safe_load(text.replace("/var/lib/kafka/data", str(folder / "data")))["services"]


def start_as_the_image_does(broker, folder, variables):
    jvm, options = [java(), "-Xmx512m", "-cp", kafka_jars() / "*"], []
    for name in ("default", "mounted", "final"):
        (folder / name).mkdir()
        options += [f"--{name}-configs-dir", folder / name]
    for file in ("server.properties", "log4j2.yaml", "tools-log4j2.yaml"):
        (folder / "default" / file).touch()
    env = os.environ | variables | {"CLUSTER_ID": "rentierrentierrentierQ"}
    run_to_end("The image's set-up", [*jvm, "kafka.docker.KafkaDockerWrapper", "setup", *options], env=env)
    broker.spawn([*jvm, "kafka.Kafka", folder / "final/server.properties"], cwd=folder)


async def test_the_broker_admits_the_services_and_nobody_without_its_password(tmp_path, monkeypatch):
    port, password = free_port(), kept_password(tmp_path / "password")
    services, broker = compose_on_loopback(tmp_path, port, password), Child("Kafka", tmp_path / "kafka.log")
    for name, value in services["auction"]["environment"].items():
        monkeypatch.setenv(name, value)
    async with AsyncExitStack() as stack:
        stack.callback(broker.kill)
        start_as_the_image_does(broker, tmp_path, services["kafka"]["environment"])
        broker.wait_until(lambda: broker_answers(port) or broker_answers(port, password))
        assert not broker_answers(port)
        log, _ = await open_stores(load_settings(), ["auction"], stack)
        async with owning(log, Partition(GAMES, 0)) as appender:
            assert await appender.append([("k", b"v")], b"") > 0
        monkeypatch.setenv("RENTIER_KAFKA_PASSWORD", "wrong")
        with pytest.raises(InputError, match=r"refuses the SASL"):
            await open_stores(load_settings(), ["auction"], stack)
