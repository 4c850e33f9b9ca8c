"""Running `rentier` as a user does."""

import atexit
import json
import os
import socket
import subprocess
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from tests.support import fork_server
from tests.support.size import sized

ROOT = Path(__file__).parents[2]
RENTIER = [sys.executable, "-m", "rentier.cli"]
# Without stored bytecode, each of the hundreds of calls would compile the product again.
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith(("RENTIER_", "PYTHONDONTWRITE"))}
# Only `make test-compiled` spends a minute on compiling, and not each test that installs the product.
ENVIRONMENT["RENTIER_COMPILE"] = "0"


@dataclass
class Run:
    status: int
    out: str
    err: str

    @cached_property
    def json(self):
        return json.loads(self.out)

    def refusal(self, status=2):
        """The one sentence with which the call failed."""
        assert (self.status, self.out) == (status, ""), self.err
        [sentence] = self.err.splitlines()
        assert sentence.endswith((".", "?"))
        return sentence


def _without_settings(environment):
    return {key: value for key, value in environment.items() if value and not key.startswith("RENTIER_")}


_SERVER_ENVIRONMENT = _without_settings(ENVIRONMENT)


@cache
def _fork_server():
    own, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-P", fork_server.__file__, "serve", str(theirs.fileno())]
        server = subprocess.Popen(command, env=_SERVER_ENVIRONMENT, pass_fds=[theirs.fileno()])
    atexit.register(server.wait)
    atexit.register(own.close)
    return own


def _may_fork(environment, options):
    """A call that sets up its process in any other way starts an interpreter, as every call does at full size."""
    is_plain = _without_settings(environment) == _SERVER_ENVIRONMENT and options.keys() <= {"cwd", "input", "timeout"}
    return sized(usual=is_plain, full=False)


def rentier(*arguments, env=None, command=RENTIER, **options):
    environment = ENVIRONMENT | (env or {})
    if command == RENTIER and _may_fork(environment, options):
        server = _fork_server().fileno()
        command, options["pass_fds"] = [sys.executable, "-IS", fork_server.__file__, "call", str(server)], [server]
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True, env=environment, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


def answer(*arguments, **options):
    run = rentier(*arguments, "--json", **options)
    assert run.status == 0, run.err + run.out
    return run.json


def start(*arguments, env=None, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*RENTIER, *map(str, arguments)], env=ENVIRONMENT | (env or {}), **pipes | options)


def write_sheet(path, count, bots=("trader", "buyer", "cautious", "random")):
    path.write_text("name,bot\n" + "".join(f"bot {n},{bots[n % len(bots)]}\n" for n in range(count)))
    return path
