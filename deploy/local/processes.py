"""One `rentier serve` or `rentier runner`, as a process of this machine."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from deploy.health import is_serving
from deploy.local.child import Child
from deploy.local.ports import HOST, free_port

RENTIER = (sys.executable, "-m", "rentier.cli")


class ServiceProcess:
    """`env` is laid over this process's environment, less its RENTIER_ settings, which may be another cluster's."""

    def __init__(
        self,
        services: Sequence[str],
        env: Mapping[str, str],
        log_file: Path,
        port: int | None = None,
        metrics_port: int | None = None,
        arguments: Sequence[str] = (),
    ) -> None:
        self.services = tuple(services)
        self.env = dict(env)
        self.log_file = log_file
        self.address = f"{HOST}:{port or free_port()}"
        self.metrics_address = f"{HOST}:{metrics_port or free_port()}"
        self.internal_address = self.address  # as `rentier status` lists it
        if {"gateway", "web"} & set(services) and set(services) - {"gateway", "web"}:
            internal_port = free_port()
            self.env["RENTIER_INTERNAL_PORT"], self.internal_address = str(internal_port), f"{HOST}:{internal_port}"
        self.arguments = tuple(arguments)
        self.child = Child(f"rentier serve {' '.join(services)}", log_file)

    @property
    def pid(self) -> int:
        return self.child.pid

    @property
    def running(self) -> bool:
        return self.child.running

    def start(self) -> None:
        """Does not wait. It may be called again once the process has ended."""
        addresses = ["--listen", self.address, "--metrics", self.metrics_address]
        command = [*RENTIER, "serve", *self.services, *addresses, *self.arguments]
        self.child.spawn(command, env=environment_with(self.env))

    def wait_until_healthy(self) -> None:
        self.child.wait_until(lambda: is_serving(self.address))

    def wait_until_listening(self) -> None:
        """Unlike health, this does not depend on the broker or the database."""
        self.child.wait_until(lambda: is_serving(self.address, "liveness"))

    def send(self, signal: int) -> None:
        self.child.send(signal)

    def kill(self) -> None:
        self.child.kill()

    def stop(self) -> int:
        """Stops it gracefully, even if it is frozen, and returns its exit status."""
        return self.child.stop()


class RunnerProcess:
    """A runner of one core. Of the cluster's settings it is given only the file of the secret."""

    def __init__(self, server: str, gateway: str, secret_file: Path, log_file: Path) -> None:
        self.child = Child("rentier runner", log_file)
        self._command = [*RENTIER, "runner", "--server", server, "--gateway", gateway, "--cores", "1"]
        self._env = {"RENTIER_SECRET_FILE": str(secret_file)}

    def start(self) -> None:
        """Does not wait. It may be called again once the process has ended."""
        self.child.spawn(self._command, env=environment_with(self._env))

    def wait_until_ready(self) -> None:
        self.child.wait_until(lambda: '"Ready."' in self.child.output())


def environment_with(settings: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("RENTIER_")} | dict(settings)
