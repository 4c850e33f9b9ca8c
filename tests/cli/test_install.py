import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.command import ENVIRONMENT, ROOT

NO_COMPILER = {"RENTIER_COMPILE": "", "CC": "no-such-compiler"}


def run(*command, **env):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT | env).stdout


@pytest.mark.long
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_hosts_and_audits(source, hosted):
    venv.create("env")
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, **NO_COMPILER)
        [package] = Path().glob("rentier-*-py3-none-any.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "pip", "--python", "env", "install", "--quiet", "--no-compile", package)
    assert run("env/bin/rentier", "--version").endswith(" (pure Python)\n")
    assert "site-packages" in run("env/bin/python", "-c", "import rentier.rules as rules; print(rules.__file__)")
    assert json.loads(run("env/bin/rentier", *map(str, hosted.call), "--data", "new", "--json")) == hosted.result
    assert "6 of 6 games passed" in run("env/bin/rentier", "audit", "--all", "--data", "new")
    run("env/bin/rentier", "export", hosted.game, "--format", "html", "-o", "game.html", "--data", "new")
    assert "importmap" in Path("game.html").read_text("utf-8")
