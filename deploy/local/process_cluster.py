"""A whole cluster as processes of this machine."""

import os
import shlex
import signal
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from deploy.local.child import Child, run_to_end
from deploy.local.infrastructure import require_local_programs
from deploy.local.kafka import USER, LocalKafka
from deploy.local.keys import Keys
from deploy.local.passwords import kept_password
from deploy.local.ports import HOST, Ports
from deploy.local.postgres import LocalPostgres
from deploy.local.processes import RENTIER, RunnerProcess, ServiceProcess, environment_with
from rentier.files import write_whole

INSTANCES = {
    "tournament": 1,
    "game": 2,
    "auction": 1,
    "bank": 1,
    "notification": 1,
    "archive": 1,
    "account": 1,
    "ladder": 1,
    "gateway": 1,
}
# This broker has no replicas to rely on. Our topics ask to be synced, but its logs of transactions and offsets do not.
SYNCED = {"log.flush.interval.messages": "1"}


class ProcessCluster:
    def __init__(self, folder: Path, ports: Ports, keys: Keys, bots: Sequence[str], runners: int) -> None:
        self.logs = f"The logs are in {folder}."
        self._folder = folder
        self._kafka = LocalKafka(folder / "kafka", extra=SYNCED, password=kept_password(folder / "kafka" / "password"))
        self._postgres = LocalPostgres(folder / "postgres")
        self._settings = {
            "RENTIER_KAFKA": self._kafka.address,
            "RENTIER_KAFKA_PROTOCOL": "SASL_PLAINTEXT",
            "RENTIER_KAFKA_SASL_MECHANISM": "PLAIN",
            "RENTIER_KAFKA_USERNAME": USER,
            "RENTIER_KAFKA_PASSWORD": self._kafka.password,
            "RENTIER_DATABASE": self._postgres.url,
            "RENTIER_WEBHOOKS_ALLOW": os.environ.get("RENTIER_WEBHOOKS_ALLOW", ""),
            **keys.settings,
        }
        arguments = {"game": [f"--bot={bot}" for bot in bots], "gateway": [f"--web={HOST}:{ports.web}"]}
        self._services = [
            ServiceProcess(
                [service],
                self._settings,
                folder / "services" / f"{service}-{number}.log",
                port={"tournament": ports.operators, "gateway": ports.players}.get(service),
                arguments=arguments.get(service, ()),
            )
            for service, count in INSTANCES.items()
            for number in range(1, count + 1)
        ]
        server, gateway = f"{HOST}:{ports.operators}", f"{HOST}:{ports.players}"
        self._runners = [
            RunnerProcess(server, gateway, keys.secret_file, folder / "services" / f"runner-{number}.log")
            for number in range(1, runners + 1)
        ]

    def end_leftovers(self) -> None:
        # The last cluster may have had more runners than this one.
        for log_file in (self._folder / "services").glob("*.log"):
            Child(log_file.stem, log_file).end_leftover()
        self._kafka.child.end_leftover()
        self._postgres.child.end_leftover(signal.SIGINT)

    def start(self) -> None:
        print("Starting Kafka and PostgreSQL on this machine. The first start fetches Kafka.")
        require_local_programs()
        self._kafka.start()
        self._postgres.start()
        exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in self._settings.items())
        write_whole(self._folder / "settings.sh", exports.encode(), mode=0o600)
        print("Starting the services.")
        for service in self._services:
            service.start()
        for service in self._services:
            service.wait_until_healthy()
        for runner in self._runners:
            runner.start()
        for runner in self._runners:
            runner.wait_until_ready()

    def back_up(self, file: Path) -> None:
        self._kafka.start()
        print(run_to_end("rentier backup", [*RENTIER, "backup", "-o", file], env=environment_with(self._settings)))

    def watch(self) -> None:
        """Starts again whatever ends, as Compose would. What then fails to start ends the cluster."""
        while True:
            time.sleep(1)
            for server in (self._kafka, self._postgres):
                if not server.child.running:
                    print(f"{server.child.name} has ended, and is started again.")
                    server.start()
            for service in self._services:
                if not service.running:
                    print(f"{service.log_file.stem} has ended, and is started again.")
                    service.start()
                    service.wait_until_listening()
            for runner in self._runners:
                if not runner.child.running:
                    print(f"{runner.child.log_file.stem} has ended, and is started again.")
                    runner.start()
                    runner.wait_until_ready()

    def stop(self) -> None:
        with ExitStack() as afterwards:
            afterwards.callback(self._postgres.stop)
            afterwards.callback(self._kafka.stop)
            for runner in self._runners:  # first, while the services can still take their matches back
                runner.child.stop()
            # All at once, or each would hand its partitions to an instance that is about to stop.
            for service in self._services:
                afterwards.callback(service.child.wait)
                if service.running:
                    service.send(signal.SIGCONT)
                    service.send(signal.SIGTERM)
