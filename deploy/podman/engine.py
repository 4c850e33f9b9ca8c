"""podman, serving Docker's API. It has storage of its own, so it sees none of the machine's other containers."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import httpx
import tomli_w
from filelock import FileLock

from deploy.local.child import Child, run_to_end
from deploy.local.errors import ClusterError

FOLDER = Path("/var/cache/rentier-podman")
# What must not outlast a reboot. A socket's path also has to be short.
_RUN = Path("/run/rentier-podman")
_SOCKET = _RUN / "podman.sock"
_SETTINGS: dict[str, dict[str, object]] = {
    "CONTAINERS_CONF": {
        # crun refuses machines that mix both versions of cgroups.
        "engine": {
            "runtime": "runc",
            "cgroup_manager": "cgroupfs",
            "events_logger": "file",
            "tmp_dir": str(_RUN / "libpod"),
        },
        # The default limits are higher than a sandboxed machine may grant.
        "containers": {"default_ulimits": ["nofile=4096:4096", "nproc=4096:4096"], "log_driver": "k8s-file"},
        "network": {"network_backend": "netavark", "network_config_dir": str(FOLDER / "networks")},
    },
    "CONTAINERS_STORAGE_CONF": {
        "storage": {"driver": "overlay", "graphroot": str(FOLDER / "storage"), "runroot": str(_RUN / "storage")},
    },
}
_HEALTH_PAUSE_S = 3


class Engine:
    # For Docker's clients. podman has no BuildKit, and testcontainers' reaper is an image that cannot be pulled.
    variables = {  # noqa: RUF012
        "DOCKER_HOST": f"unix://{_SOCKET}",
        "DOCKER_BUILDKIT": "0",
        "TESTCONTAINERS_RYUK_DISABLED": "true",
        "UNMASK_PROC": "unmask=ALL",  # for deploy/compose.yaml
    }

    def __init__(self) -> None:
        self.env = dict(os.environ)
        for variable, settings in _SETTINGS.items():
            file = _RUN / f"{variable.lower()}.toml"
            file.write_text(tomli_w.dumps(settings))
            self.env[variable] = str(file)
        self.api = httpx.Client(transport=httpx.HTTPTransport(uds=str(_SOCKET)), base_url="http://podman", timeout=60)

    def podman(self, *arguments: str | Path) -> str:
        return run_to_end(f"podman {arguments[0]}", ["podman", *arguments], env=self.env)

    def answers(self) -> bool:
        try:
            return self.api.get("/_ping").is_success
        except httpx.TransportError:
            return False

    def remove_containers(self) -> None:
        """Images and volumes stay."""
        self.podman("rm", "--all", "--force", "--time=0")
        self.podman("network", "prune", "--force")

    def check_health(self, stopping: Event) -> None:
        """podman leaves health checks to systemd, which a machine may lack. This runs each until it passes."""
        waiting = {"filters": json.dumps({"status": ["running"], "health": ["starting", "unhealthy"]})}
        while not stopping.wait(_HEALTH_PAUSE_S):
            # A container may be removed at any moment.
            with suppress(httpx.HTTPError):
                for container in (
                    self.api.get("/v4.0.0/libpod/containers/json", params=waiting).raise_for_status().json()
                ):
                    self.api.get(f"/v4.0.0/libpod/containers/{container['Id']}/healthcheck")


@contextmanager
def running_engine() -> Iterator[Engine]:
    if os.geteuid() != 0 or not shutil.which("podman"):
        raise ClusterError("This needs root, and Debian's podman, which .ci/install installs.")
    for folder in (FOLDER, _RUN):
        folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(_RUN / "lock"), ExitStack() as stack:
        engine, service = Engine(), Child("podman", FOLDER / "podman.log")
        stack.enter_context(engine.api)
        # A run that was killed has left both.
        service.end_leftover()
        engine.remove_containers()
        stack.callback(engine.remove_containers)
        stack.callback(service.stop)
        service.spawn(["podman", "system", "service", "--time=0", f"unix://{_SOCKET}"], env=engine.env)
        service.wait_until(engine.answers)
        stopping = Event()
        checks = Thread(target=engine.check_health, args=[stopping])
        checks.start()
        stack.callback(checks.join)
        stack.callback(stopping.set)
        yield engine
