"""`make cluster`: runs a whole cluster in the foreground, until it is interrupted."""

import argparse
import signal
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

from deploy.local.child import START_TIMEOUT_S
from deploy.local.compose_cluster import ComposeCluster
from deploy.local.engine import docker_answers
from deploy.local.errors import ClusterError
from deploy.local.keys import Keys, has_run, make_keys
from deploy.local.ports import HOST, Ports, free_port, is_free, reserve
from deploy.local.process_cluster import ProcessCluster
from deploy.local.processes import RENTIER, environment_with
from rentier.errors import RentierError
from rentier.server.backup.file import require_replaceable

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_LAST_PORT = 65535
_USUAL_WEB_PORT = 7680
_MOST_RUNNERS = 256


def main() -> None:
    options = _options()
    for number in _STOP_SIGNALS:
        signal.signal(number, _interrupt)
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(options.folder / "lock", blocking=False):
            _run(options)
    except KeyboardInterrupt:
        sys.exit("The backup was interrupted." if options.backup else 0)
    except Timeout:
        sys.exit(f"A cluster is already running in {options.folder}.")
    except (ClusterError, RentierError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The cluster cannot run: {error}.")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make cluster", description="Runs Kafka, PostgreSQL and every service.")
    parser.add_argument("--port", type=_port, default=7600, help="for an operator's commands (default: %(default)s)")
    parser.add_argument("--gateway-port", type=_port, help="for players (default: the one after --port)")
    parser.add_argument("--web-port", type=_port, help=f"for the web app (default: {_USUAL_WEB_PORT}, if that is free)")
    parser.add_argument("--folder", type=Path, default=".cluster", help="for its state (default: %(default)s)")
    parser.add_argument("--local", action="store_true", help="do without Docker, even if an engine answers")
    parser.add_argument(
        "--bot", action="append", default=[], metavar="NAME=FILE.py:CLASS", help="register a bot; implies --local"
    )
    parser.add_argument("--runners", type=_count, default=0, metavar="N", help="for ladders, each of one core")
    parser.add_argument("--backup", type=Path, metavar="FILE", help="back the stopped cluster up, and host nothing")
    options = parser.parse_args()
    players = options.gateway_port or options.port + 1
    reserve(options.port, players, options.web_port or _USUAL_WEB_PORT)
    has_the_usual = is_free(_USUAL_WEB_PORT) and _USUAL_WEB_PORT not in (options.port, players)
    options.ports = Ports(
        options.port, players, options.web_port or (_USUAL_WEB_PORT if has_the_usual else free_port())
    )
    if options.web_port in (options.port, players):
        parser.error("--web-port must name a port of its own")
    if options.ports.players in (options.port, _LAST_PORT + 1):
        parser.error("--gateway-port must name another port than --port")
    return options


def _port(text: str) -> int:
    if not (text.isdecimal() and 1024 <= int(text) <= _LAST_PORT):
        raise argparse.ArgumentTypeError(f"it must be a number from 1024 to {_LAST_PORT}")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) <= _MOST_RUNNERS):
        raise argparse.ArgumentTypeError(f"it must be a number from 0 to {_MOST_RUNNERS}")
    return int(text)


def _run(options: argparse.Namespace) -> None:
    if options.backup and not has_run(options.folder):
        raise ClusterError(f"No cluster has run in {options.folder}; name its folder with --folder.")
    keys = make_keys(options.folder)
    cluster: ComposeCluster | ProcessCluster
    if options.local or options.bot or not docker_answers():
        cluster = ProcessCluster(options.folder, options.ports, keys, options.bot, options.runners)
    else:
        cluster = ComposeCluster(options.folder, options.ports, keys, options.runners)
    cluster.end_leftovers()
    if options.backup:
        _back_up(cluster, options.backup)
    else:
        _host(cluster, options, keys)


def _back_up(cluster: ComposeCluster | ProcessCluster, file: Path) -> None:
    """No service runs, so no move can follow the backup."""
    require_replaceable(file)
    try:
        cluster.back_up(file)
    finally:
        _ignore_interrupts()
        cluster.stop()


def _host(cluster: ComposeCluster | ProcessCluster, options: argparse.Namespace, keys: Keys) -> None:
    for port, option in zip(options.ports, ("--port", "--gateway-port", "--web-port"), strict=True):
        if not is_free(port):
            raise ClusterError(f"Port {port} is in use: free it, or choose another with OPTIONS={option}=N.")
    address = f"{HOST}:{options.port}"
    try:
        cluster.start()
        _wait_for_owners(address, keys)
        _say_how_to_connect(address, f"{HOST}:{options.ports.players}")
        print(f"To watch, play or direct in a browser, open http://{HOST}:{options.ports.web}\n")
        if not options.runners:
            print("To host a ladder, start the cluster with OPTIONS=--runners=N.\n")
        print(f"{cluster.logs}\nCtrl-C stops the cluster, and keeps its data.")
        cluster.watch()
    finally:
        _ignore_interrupts()
        cluster.stop()
        print("The cluster has stopped.")


def _say_how_to_connect(address: str, gateway: str) -> None:
    print(f"The cluster is ready at {address}. In another terminal, in this folder:\n")
    print("    source .venv/bin/activate")
    print(f"    rentier tournament run examples/entrants.csv --server {address}")
    print(f"    rentier status --server {address}\n")
    print(f"Players connect to {gateway}, with a token:\n")
    print(f"    export RENTIER_TOKEN=$(rentier token player --name ann --server {address})")
    print(f"    rentier bot cautious --against trader,buyer --server {gateway}\n")


def _wait_for_owners(address: str, keys: Keys) -> None:
    """A healthy instance may not have been given its partitions yet."""
    deadline = time.monotonic() + START_TIMEOUT_S
    command = [*RENTIER, "status", "--server", address]
    while True:
        status = subprocess.run(command, env=environment_with(keys.settings), capture_output=True, text=True)
        if status.returncode == 0:
            return
        if time.monotonic() > deadline:
            raise ClusterError(f"The cluster did not become ready:\n{status.stdout}{status.stderr}".strip())
        time.sleep(0.5)


def _interrupt(_number: int, _frame: object) -> None:
    _ignore_interrupts()
    raise KeyboardInterrupt


def _ignore_interrupts() -> None:
    """A second Ctrl-C, or make passing on the first, must not cut the stopping short."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


if __name__ == "__main__":
    main()
