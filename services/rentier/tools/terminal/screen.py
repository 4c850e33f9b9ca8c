"""Lines that fit the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

from rentier.platform import console


def say(line: str = "") -> None:
    """It breaks between words. In a pipe a line stays whole."""
    width = shutil.get_terminal_size().columns
    indent = " " * (len(line) - len(line.lstrip(" ")) + 2)
    fits = len(line) <= width or width <= len(indent) or not sys.stdout.isatty()
    for part in [line] if fits else textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False):
        console.say(part)


def say_lines(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)
