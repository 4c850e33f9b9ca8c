import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from prometheus_client.metrics import MetricWrapperBase
from typer import Context
from typer.core import TyperGroup
from typer.main import get_command

from rentier.cli.app import app
from rentier.platform import metrics
from rentier.platform.settings import Settings
from tests.support.command import ENVIRONMENT, ROOT

README = ROOT / "README.md"
MANUAL = (README, *sorted((ROOT / "docs").rglob("*.md")))
# A call runs to the end of its line, or on to the next while a quote is open.
CALL = re.compile(r"^(?:\$ )?rentier ((?:#.*|'[^']*'|.)*)", re.MULTILINE)


def blocks_of(page):
    return re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_its_python_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (result.attempted > 0, result.failed) == (True, 0)


@pytest.mark.long
def test_its_tournaments_run():
    script = "".join(block for block in blocks_of(README) if "club.csv" in block)
    shutil.copytree(ROOT / "examples", "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    out = subprocess.check_output(["sh", "-ec", script], text=True, env=ENVIRONMENT | {"PATH": path})
    assert "You finished the tournament" in out
    assert out.count(" wins. ") == script.count("tournament run")


@pytest.mark.parametrize(
    "page", [page for page in MANUAL if CALL.search("".join(blocks_of(page)))], ids=lambda x: x.name
)
def test_every_call_in_the_manual_has_the_options_that_its_command_takes(page):
    for call in CALL.findall("".join(blocks_of(page))):
        command, words = get_command(app), shlex.split(call, comments=True)
        while isinstance(command, TyperGroup):
            _, command, words = command.resolve_command(Context(command), words)
        with command.make_context(call, words) as context:
            assert context.args == [], call


def test_every_setting_and_metric_is_documented():
    page = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []
    names = [each.describe()[0].name for each in vars(metrics).values() if isinstance(each, MetricWrapperBase)]
    assert names
    page = (ROOT / "docs/monitoring.md").read_text(encoding="utf-8")
    assert [name for name in names if f"`{name.removeprefix('rentier_')}" not in page] == []


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """As GitHub makes them from headings, with a number after each repeat."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        anchor = re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def broken_links_of(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield link


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    assert list(broken_links_of(page)) == []


def test_a_missing_file_or_heading_is_a_broken_link():
    page = Path("page.md")
    page.write_text("# A `b`, c\n```sh\n# d\n```\n[1](#a-b-c) [2](page.md#a-b-c) [3](#d) [4](page.md#e) [5](gone.md)\n")
    assert list(broken_links_of(page)) == ["#d", "page.md#e", "gone.md"]


def test_the_readme_links_to_every_page():
    readme = README.read_text(encoding="utf-8")
    assert [page.name for page in MANUAL[1:] if f"]({page.relative_to(ROOT).as_posix()})" not in readme] == []
