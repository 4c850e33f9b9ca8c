"""A server that this process starts, watches and ends."""

import atexit
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from deploy.local.errors import ClusterError

START_TIMEOUT_S = 120
STOP_TIMEOUT_S = 60
POLL_S = 0.1
_TAIL_BYTES = 4000


class Child:
    """Its output is appended to `log_file`, and its id is in a .pid file beside that. It may be started again."""

    def __init__(self, name: str, log_file: Path) -> None:
        self.name = name
        self.log_file = log_file
        self._pid_file = log_file.with_suffix(".pid")
        self._process: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    @property
    def pid(self) -> int:
        return self._started().pid

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def spawn(self, command: Sequence[str | Path], **popen_options: Any) -> None:
        if self.running:
            raise ClusterError(f"{self.name} is already running.")
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        with self.log_file.open("ab") as log:
            self._log_start = log.tell()
            # A session of its own keeps Ctrl-C from it, so that the services can be stopped before their broker.
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, **popen_options
            )
        atexit.unregister(self.kill)
        atexit.register(self.kill)
        self._pid_file.write_text(_identity(psutil.Process(self.pid)))

    def wait_until(self, answers: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while True:
            self.require_running()
            if answers():
                return
            if time.monotonic() > deadline:
                raise self._failure(f"did not answer within {START_TIMEOUT_S} s")
            time.sleep(POLL_S)

    def require_running(self) -> None:
        status = self._started().poll()
        if status is not None:
            raise self._failure(f"ended with status {status}")

    def send(self, number: int) -> None:
        self._started().send_signal(number)

    def kill(self) -> None:
        """SIGKILL, to it and to whatever it started. All of them are gone when this returns."""
        if not self.running:
            return
        # Frozen first, so that it starts no process that the list would miss.
        self.send(signal.SIGSTOP)
        descendants = []
        with suppress(psutil.NoSuchProcess):
            descendants = psutil.Process(self.pid).children(recursive=True)
        for descendant in descendants:
            with suppress(psutil.NoSuchProcess):
                descendant.kill()
        self.send(signal.SIGKILL)
        self._started().wait()
        while any(is_alive(descendant) for descendant in descendants):
            time.sleep(POLL_S)

    def stop(self, number: int = signal.SIGTERM) -> int:
        if self.running:
            self.send(signal.SIGCONT)
            self.send(number)
        return self.wait()

    def wait(self) -> int:
        """Lets it end, kills it if it will not, and returns its exit status: 0 if it was never started."""
        if self._process is None:
            return 0
        try:
            self._process.wait(STOP_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self.kill()
        return self._process.wait()

    def end_leftover(self, number: int = signal.SIGTERM) -> None:
        """Ends the server that an earlier process started with this log file, and was killed before it could stop."""
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            identity = self._pid_file.read_text()
            leftover = psutil.Process(int(identity.partition("\n")[0]))
            if _identity(leftover) != identity:
                return
            leftover.resume()
            leftover.send_signal(number)
            deadline = time.monotonic() + STOP_TIMEOUT_S
            while is_alive(leftover):
                if time.monotonic() > deadline:
                    leftover.kill()
                time.sleep(POLL_S)

    def output(self) -> str:
        """The end of what it has written since it was last started."""
        with self.log_file.open("rb") as log:
            log.seek(max(self._log_start, self.log_file.stat().st_size - _TAIL_BYTES))
            return log.read().decode(errors="replace").strip()

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            raise ClusterError(f"{self.name} has not been started.")
        return self._process

    def _failure(self, what: str) -> ClusterError:
        return ClusterError(f"{self.name} {what}. The end of {self.log_file}:\n{self.output()}")


def _identity(process: psutil.Process) -> str:
    """With the time of its start, since the id alone may have gone to a stranger."""
    return f"{process.pid}\n{process.create_time()}\n"


def is_alive(process: psutil.Process) -> bool:
    """A zombie is not: in a container, nothing may ever collect it."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def run_to_end(job: str, command: Sequence[str | Path], **run_options: Any) -> str:
    """Runs a short command, and returns its output. `job` begins the sentence that reports its failure."""
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **run_options
    )
    output: str = done.stdout.decode(errors="replace").strip()
    if done.returncode != 0:
        raise ClusterError(f"{job} failed with status {done.returncode}:\n{output[-_TAIL_BYTES:]}")
    return output
