"""Small programs for tests, and finding what is left of them."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

from rentier.runner.sandbox.mounts import view_of
from rentier.runner.sandbox.runtimes import usual_runtimes
from rentier.runner.sandbox.system import system_files
from tests.support.command import ROOT

EXAMPLE = shlex.join([sys.executable, str(ROOT / "examples/python/bot.py")])


def python(code, *arguments):
    return [sys.executable, "-S", "-u", "-c", code, *map(str, arguments)]


def usual_view():
    routes, hidden = system_files()
    return view_of([*routes, *usual_runtimes()], hidden)


def write(files):
    """By path, the text of a file or the `Path` that a link points to."""
    for name, content in files.items():
        (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_text(content)
            path.chmod(0o755 if content.startswith("#!") else 0o644)


def running(mark):
    """The processes that have this among the words of their command."""
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if str(mark).encode() in command.read_bytes().split(b"\0"):
                found.append(int(command.parent.name))
    return found
