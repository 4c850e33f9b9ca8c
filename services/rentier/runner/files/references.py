"""The files beside a script that it imports or mentions, as far as its text shows."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from rentier.runner.command import CODE_ENDINGS, NODE_ENDINGS
from rentier.runner.sandbox.mounts import entries_below, real

_MOST_BYTES = 1 << 20
_PYTHON = re.compile(r"(?m)(?:^|[;:])[ \t]*+(?:from[ \t]++(\w++)|import[ \t]++([\w., \t]++))")
_QUOTED = re.compile(r"""["'`]([\w./][\w./ -]{0,200}+)(?=["'`])""")
_AFTER_A_VARIABLE = re.compile(r"""(?:[)}]|\$\w++)"?(/[\w./-]{1,200}+)""")
_BUILDS_A_PATH = re.compile(r"__file__|__dirname|join\(|Path\(| / ")


def imports_of(path: Path, folder: Path) -> frozenset[Path]:
    """The modules in the folder that a file or a package imports."""
    names = set[str]()
    for text in _texts(path):
        for single, several in _PYTHON.findall(text):
            modules = (module.strip().partition(" ")[0].partition(".")[0] for module in (single or several).split(","))
            names.update(module + ending for module in modules if module for ending in ("", ".py"))
        relative = (name for name in _QUOTED.findall(text) if name.startswith("./"))
        names.update(name + ending for name in relative for ending in ("", *NODE_ENDINGS))
    return frozenset(filter(_has_code, _existing(folder, names)))


def _has_code(path: Path) -> bool:
    return next(_code_in(path), None) is not None


def mentions_of(path: Path, folder: Path) -> frozenset[Path]:
    """Whatever else in the folder it names. A plain word such as "build" counts only on a line that builds a path."""
    names = set[str]()
    for line in (line for text in _texts(path) for line in text.splitlines()):
        any_word = _BUILDS_A_PATH.search(line)
        names.update(name for name in _QUOTED.findall(line) if any_word or "." in name or "/" in name)
        names.update(_AFTER_A_VARIABLE.findall(line))
    return frozenset(_existing(folder, names | {f"{name}.json" for name in names if name.startswith("./")}))


def _existing(folder: Path, names: set[str]) -> Iterator[Path]:
    for name in names:
        path = Path(name.lstrip("/"))
        is_plain = path.parts and not any(part.startswith((".", "__pycache__")) for part in path.parts)
        if is_plain and os.path.lexists(folder / path) and real(folder / path) == folder / path:
            yield folder / path


def _code_in(path: Path) -> Iterator[Path]:
    files = (file for file, _ in entries_below(path)) if path.is_dir() else [path]
    return (file for file in files if file.suffix in CODE_ENDINGS and not file.is_symlink())


def _texts(path: Path) -> Iterator[str]:
    for file in _code_in(path) if path.is_dir() else [path]:
        if file.is_file() and os.access(file, os.R_OK):
            with file.open("rb") as opened:
                content = opened.read(_MOST_BYTES)
            if b"\0" not in content and (file.suffix in CODE_ENDINGS or not file.suffix):
                yield content.decode(errors="replace")
