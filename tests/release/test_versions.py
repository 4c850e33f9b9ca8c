"""The versions of builds, with this project's build settings around an empty package."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv

import pytest
import tomli_w
from packaging.version import Version

from tests.support.command import ENVIRONMENT, ROOT

pytestmark = pytest.mark.long

NOON = "2026-03-14T12:00:00Z"


def run(*command, cwd=None, **env):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def git(folder, *arguments, date=NOON):
    who = ("-c", "user.name=Ann", "-c", "user.email=ann@example.org")
    return run("git", *who, *arguments, cwd=folder, GIT_COMMITTER_DATE=date, GIT_CONFIG_GLOBAL=os.devnull)


def commit(folder, date=NOON):
    git(folder, "commit", "--allow-empty", "--message", f"At {date}", date=date)
    return version_of(folder)


def version_of(folder, **env):
    return run(sys.executable, folder / "build_version.py", **env)


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    (folder / "rentier").mkdir(parents=True)
    (folder / "rentier/__init__.py").touch()
    for name in ("build_version.py", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text())
    settings = {
        "build-system": ours["build-system"],
        "project": {key: ours["project"][key] for key in ("name", "dynamic")},
        "tool": {"hatch": {"version": ours["tool"]["hatch"]["version"]}},
    }
    (folder / "pyproject.toml").write_text(tomli_w.dumps(settings))
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", ".")
    return folder


def test_every_commit_has_a_higher_version_whatever_its_clock_says(source):
    dates = [NOON, NOON, NOON, "2020-01-01T00:00:00Z", "2026-03-15T00:00:00+09:00"]
    versions = [commit(source, date) for date in dates]
    git(source, "switch", "--create", "side", "HEAD~3")
    commit(source, "2026-03-14T13:00:00Z")
    git(source, "merge", "main", "--message", "Merge")
    assert [Version(each).public for each in (*versions, version_of(source))] == [
        f"0.2.20260314{time}" for time in ("120000", "120001", "120002", "120003", "150000", "150001")
    ]


def test_a_shallow_clone_a_worktree_and_an_archive_have_their_commits_version(source, tmp_path):
    commit(source)
    expected = commit(source, "2026-03-15T08:09:10Z")
    assert expected == f"0.2.20260315080910+g{git(source, 'rev-parse', 'HEAD')[:7]}"
    git(tmp_path, "clone", "--depth=1", "--no-tags", source.as_uri(), "shallow")
    git(source, "worktree", "add", tmp_path / "worktree")
    git(source, "archive", "--output", tmp_path / "archive.zip", "HEAD")
    shutil.unpack_archive(tmp_path / "archive.zip", tmp_path / "archive")
    assert [version_of(tmp_path / name) for name in ("shallow", "worktree", "archive")] == [expected] * 3


def test_a_bare_copy_takes_no_version_from_the_repository_around_it(source):
    commit(source)
    shutil.copy(source / "build_version.py", source / "rentier")
    assert version_of(source / "rentier") == "0.2.0+unknown"
    assert version_of(source / "rentier", RENTIER_BUILD_VERSION="0.2.7") == "0.2.7"


def test_pip_upgrades_to_each_later_commit_from_a_git_url_an_sdist_and_a_wheel(source, tmp_path):
    venv.create(tmp_path / "env")
    python, dist = tmp_path / "env/bin/python", tmp_path / "dist"
    install = (sys.executable, "-m", "pip", "--python", python, "install", "--upgrade", "--no-compile")

    def upgraded_from(*where):
        run(*install, "--no-build-isolation", *where)
        return run(python, "-I", "-c", "from importlib.metadata import version; print(version('rentier'))")

    def built(target):
        run(python, "-m", "hatchling", "build", "--target", target, "--directory", dist / target, cwd=source)
        return "--no-index", "--find-links", dist / target, "rentier"

    run(*install, "hatchling")
    for _ in range(2):
        assert commit(source) == upgraded_from(f"git+{source.as_uri()}")
    for target in ("sdist", "wheel"):
        assert commit(source) == upgraded_from(*built(target))
