"""Running `rentier` as a user does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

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


def rentier(*arguments, env=None, **options):
    done = subprocess.run(
        [*RENTIER, *map(str, arguments)], capture_output=True, text=True, env=ENVIRONMENT | (env or {}), **options
    )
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
