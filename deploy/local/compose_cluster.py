"""A whole cluster in containers, from deploy/compose.yaml."""

import os
import secrets
import shlex
import shutil
import signal
import subprocess
from pathlib import Path
from typing import BinaryIO

from build_version import version
from deploy.local.errors import ClusterError
from deploy.local.keys import Keys
from deploy.local.passwords import kept_password
from deploy.local.ports import Ports
from rentier.files import write_whole, writing_whole

COMPOSE_FILE = Path(__file__).parents[1] / "compose.yaml"


class ComposeCluster:
    def __init__(self, folder: Path, ports: Ports, keys: Keys, runners: int = 0) -> None:
        variables = prepare(folder, ports, keys, runners)
        # Compose would prefer the shell's variables to the file's.
        self._env = {name: value for name, value in os.environ.items() if name not in variables}
        if not (COMPOSE_FILE.parents[1] / ".git").is_dir():
            # The commits of a worktree are outside the folder that the image is built from.
            self._env["RENTIER_BUILD_VERSION"] = version()
        self._compose = compose_command(folder)
        self.logs = f"For the logs: {shlex.join([*self._compose, 'logs'])}"

    def end_leftovers(self) -> None:
        self.stop()

    def start(self) -> None:
        print("Starting Kafka, PostgreSQL and the services with Docker Compose.")
        self._run("up", "--build", "--detach", "--wait", "--wait-timeout", "300")

    def back_up(self, file: Path) -> None:
        """The broker publishes no port, so the command runs in a container, which passes the file out."""
        script = "rentier backup -o /tmp/backup >&2 && cat /tmp/backup"
        with writing_whole(file, mode=0o600) as output:
            self._run("run", "--rm", "-T", "--entrypoint", "sh", "tournament", "-c", script, output=output)
        print(f"The backup has been copied from the container to {file}.")

    def watch(self) -> None:
        """The engine starts again whatever ends."""
        while True:
            signal.pause()

    def stop(self) -> None:
        # Not `down`, which would discard the logs that say why a start failed.
        self._run("stop")

    def _run(self, *arguments: str, output: BinaryIO | None = None) -> None:
        command = [*self._compose, *arguments]
        if subprocess.run(command, env=self._env, stdin=subprocess.DEVNULL, stdout=output).returncode != 0:
            raise ClusterError(f"Compose's `{arguments[0]}` failed. {self.logs}")


def compose_command(folder: Path) -> list[str]:
    """The start of any Compose command for the cluster in `folder`."""
    return [*_compose_program(), "--env-file", str(folder / "compose.env"), "--file", str(COMPOSE_FILE)]


def prepare(folder: Path, ports: Ports, keys: Keys, runners: int = 0) -> dict[str, str]:
    """Writes what compose.yaml needs into `folder`, and returns the variables that are now in compose.env."""
    mounts = folder / "compose"
    # The containers' user cannot read the host's keys, so it gets copies. On the host, this folder's mode guards them.
    mounts.mkdir(mode=0o700, parents=True, exist_ok=True)
    (mounts / "keys").mkdir(exist_ok=True)
    (mounts / "keys").chmod(0o755)
    for former in (mounts / "keys").iterdir():
        former.unlink()
    for key in keys.folder.glob("host-*.pem"):
        _copy_for_anyone(key, mounts / "keys" / key.name)
    _copy_for_anyone(keys.secret_file, mounts / "cluster.secret")
    variables = {
        "COMPOSE_PROJECT_NAME": _project_name(mounts / "project"),
        "POSTGRES_PASSWORD": kept_password(mounts / "password"),
        "BROKER_PASSWORD": kept_password(mounts / "broker-password"),
        "CLUSTER_PORT": str(ports.operators),
        "CLUSTER_GATEWAY_PORT": str(ports.players),
        "CLUSTER_WEB_PORT": str(ports.web),
        "CLUSTER_RUNNERS": str(runners),
        "CLUSTER_KEYS": str(mounts.absolute() / "keys"),
        "CLUSTER_SECRET_FILE": str(mounts.absolute() / "cluster.secret"),
    }
    lines = ("{}='{}'\n".format(name, value.replace("'", r"\'")) for name, value in variables.items())
    write_whole(folder / "compose.env", "".join(lines).encode(), mode=0o600)
    return variables


def _copy_for_anyone(source: Path, target: Path) -> None:
    write_whole(target, source.read_bytes())
    target.chmod(0o444)


def _project_name(file: Path) -> str:
    """Each folder has volumes of its own, since another's database would refuse this one's password."""
    if not file.exists():
        write_whole(file, f"rentier-{secrets.token_hex(3)}".encode())
    return file.read_text()


def _compose_program() -> list[str]:
    for program in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(program[0]):
            version = subprocess.run([*program, "version", "--short"], capture_output=True, text=True)
            if version.returncode == 0 and not version.stdout.startswith("1."):
                return program
    raise ClusterError(
        "A Docker engine answers, but Compose 2 or later is missing: install it, or run make cluster OPTIONS=--local."
    )
