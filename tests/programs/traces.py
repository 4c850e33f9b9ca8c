"""Small programs for tests, and finding what is left of them."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.command import ROOT

EXAMPLE = shlex.join([sys.executable, str(ROOT / "examples/python/bot.py")])


def python(code, *arguments):
    return [sys.executable, "-S", "-u", "-c", code, *map(str, arguments)]


def running(mark):
    """The processes that have this among the words of their command."""
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if str(mark).encode() in command.read_bytes().split(b"\0"):
                found.append(int(command.parent.name))
    return found
