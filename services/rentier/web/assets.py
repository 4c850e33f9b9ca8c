"""Reads the web app's scripts and styles."""

import re
from pathlib import Path

STATIC = Path(__file__).with_name("static")
IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


def asset(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def modules_of(first: str) -> list[str]:
    """That module, and all that it needs."""
    modules = [first]
    for name in modules:
        modules += [each for each in dict.fromkeys(IMPORT.findall(asset(name))) if each not in modules]
    return modules
