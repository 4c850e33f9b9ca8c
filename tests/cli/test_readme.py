import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from prometheus_client.metrics import MetricWrapperBase

from rentier.runtime import metrics
from rentier.runtime.settings import Settings
from tests.support.command import ENVIRONMENT, ROOT

README = ROOT / "README.md"


def test_its_python_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (result.attempted > 0, result.failed) == (True, 0)


def test_hosting_your_own_runs():
    [script] = re.findall(r"```sh\n(printf .*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    shutil.copytree(ROOT / "examples", "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    out = subprocess.check_output(["sh", "-ec", script], text=True, env=ENVIRONMENT | {"PATH": path})
    assert "You finished the tournament" in out


def test_every_setting_and_metric_is_documented():
    page = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []
    names = [each.describe()[0].name for each in vars(metrics).values() if isinstance(each, MetricWrapperBase)]
    assert names
    assert [name for name in names if f"`{name.removeprefix('rentier_')}" not in page] == []


def test_every_link_in_the_manual_leads_somewhere():
    for page in (README, *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
