"""Works out the version of a build from its commit, for hatchling. `python build_version.py` prints it.

The version is the commit's time, since a clone may lack the tags and the history that other schemes count on.
An sdist does not run this: hatchling takes its version from PKG-INFO.
"""

import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

SERIES = "0.2"
# `git archive` fills this in.
_ARCHIVED = "$Format:%ct %H$"


def version() -> str:
    if given := os.environ.get("RENTIER_BUILD_VERSION"):
        return given
    history = _history()
    if not history:
        return f"{SERIES}.0+unknown"
    seconds: dict[str, int] = {}
    for committed, commit, *parents in map(str.split, history):
        # A rebase makes many commits in one second, and a clock may be slow. Each still counts as after its parents.
        seconds[commit] = max([int(committed), *(seconds[parent] + 1 for parent in parents)])
    commit, second = seconds.popitem()
    return f"{SERIES}.{datetime.fromtimestamp(second, UTC):%Y%m%d%H%M%S}+g{commit[:7]}"


def _history() -> list[str]:
    """A line for each commit, after those of its parents: its time, its id and its parents' ids."""
    if not _ARCHIVED.startswith("$"):
        return [_ARCHIVED]
    # Named outright, so that a copy of the source inside another repository does not take that one's commit.
    git = ["git", f"--git-dir={Path(__file__).with_name('.git')}"]
    listing = ["rev-list", "--timestamp", "--parents", "--topo-order", "--reverse", "HEAD", "--"]
    try:
        return subprocess.run([*git, *listing], capture_output=True, text=True, check=True).stdout.splitlines()
    except (FileNotFoundError, subprocess.CalledProcessError):
        return []


if __name__ == "__main__":
    print(version())
