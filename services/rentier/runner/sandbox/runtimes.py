"""The files of an interpreter that is installed apart from the system, such as in a venv or by pyenv or nvm.

Nothing is run to find them, as an entrant may have brought the interpreter. Only the folders that hold software are
shown, and never the one that they lie in, which may be somebody's project.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from rentier.runner.sandbox.mounts import Route, real, route_of
from rentier.runner.sandbox.system import is_software

_INTERPRETER = re.compile(r"(python|pypy|ruby|perl|php|lua)[\d.]*t?|node(js)?|deno|bun|tsx|java|(ba|da|z)?sh|rentier")
_PARTS = ("bin", "lib", "lib64", "libexec", "conf", "share", "ssl", "release", "pyvenv.cfg")
# Any script may call these.
_USUAL = ("python", "python3", "rentier", "node", "java")
_SITES = ("lib/python*/site-packages", "versions/*/lib/python*/site-packages")
_MOST_TEXT_BYTES = 1 << 16


def is_interpreter(name: str) -> bool:
    return bool(_INTERPRETER.fullmatch(name))


def is_installed(executable: Path) -> bool:
    """Whether it is software of this machine's, as opposed to the program that somebody has entered."""
    if is_interpreter(executable.name):
        return True
    return is_software(real(executable.parent)) or (_is_the_hosts(executable) and bool(_installation(executable)))


def usual_runtimes(with_projects: bool = True) -> list[Route]:
    """The host's own Python with rentier, and the common interpreters on its PATH. Projects are editable installs."""
    java = f"{os.environ['JAVA_HOME']}/bin/java" if "JAVA_HOME" in os.environ else None
    found = filter(None, (sys.executable, java, *map(shutil.which, _USUAL)))
    return [*(route for path in found for route in runtime_of(Path(path).absolute(), with_projects)), *rentier_source()]


def go_toolchain() -> list[Route]:
    """The `go` on the PATH, which its makers' installer puts apart from the system."""
    go = Path(shutil.which("go") or "/").absolute()
    root = real(go).parent.parent
    return list(filter(None, (route_of(go), route_of(root)))) if (root / "pkg/tool").is_dir() else []


def rentier_source() -> list[Route]:
    return [route for root in sys.modules["rentier"].__path__ if (route := route_of(Path(root).absolute()))]


def runtime_of(executable: Path, with_projects: bool = True) -> list[Route]:
    """Links, `#!` lines and a venv's settings are followed. Unless the host has put it there, only to interpreters."""
    routes: list[Route | None] = []
    ahead, seen = [(executable, False)], set()
    while ahead:
        path, trusted = ahead.pop()
        trusted = trusted or (_is_the_hosts(path) and is_installed(path))
        if (folder := route_of(path.parent)) is None or not os.path.isfile(path):  # noqa: PTH113
            continue
        file = folder.end / path.name
        if (path, trusted) in seen or not (trusted or is_interpreter(path.name)):
            continue
        seen.add((path, trusted))
        routes.append(folder._replace(end=file))
        if file.is_symlink():
            ahead.append((file.parent / file.readlink(), trusted))
        else:
            ahead += ((interpreter, trusted) for interpreter in interpreters_of(file))
        if parts := _installation(file):
            prefix = file.parent.parent
            routes += (route_of(part) if trusted else Route(part, {}, []) for part in parts)
            routes += map(route_of, _editable_installs(prefix, trusted and with_projects))
            ahead += ((base, trusted) for base in _base_of_a_venv(prefix))
    return list(filter(None, routes))


def interpreters_of(script: Path) -> list[Path]:
    """What its `#!` line names, also by way of `env`."""
    line = _text(script).partition("\n")[0]
    words = line[2:].split() if line.startswith("#!") and "\0" not in line else []
    found = (shutil.which(word) for word in words if word.startswith("/") or is_interpreter(word))
    return [Path(path).absolute() for path in found if path]


def _is_the_hosts(executable: Path) -> bool:
    return str(executable.parent) in (*os.get_exec_path(), str(Path(sys.executable).parent))


def _installation(executable: Path) -> list[Path]:
    """Empty if it stands alone, or is a part of the system."""
    prefix, home = executable.parent.parent, real(Path.home())
    if is_software(executable) or prefix in (home, home / ".local"):
        return []
    if executable.parent.name == "shims":  # a version manager's, which picks among its installations when it is run
        return [prefix] if _is_the_hosts(executable) else []
    if executable.parent.name != "bin" or not (prefix / "lib").is_dir():
        return []
    return [prefix / part for part in _PARTS if os.path.lexists(prefix / part)]


def _base_of_a_venv(prefix: Path) -> list[Path]:
    return [Path(home, "python3") for home in re.findall(r"(?m)^home *= *(/[^\0\n]*)", _text(prefix / "pyvenv.cfg"))]


def _editable_installs(prefix: Path, trusted: bool) -> Iterator[Path]:
    """An entrant can write anything into a venv of their own, so there only rentier's source counts."""
    for site in (site for pattern in _SITES for site in prefix.glob(pattern)):
        roots = [root for file in site.glob("*.pth") for root in re.findall(r"(?m)^/[^\0\n]*", _text(file))]
        if trusted:
            yield from map(Path, roots)
            for finder in site.glob("__editable__*finder.py"):  # setuptools lists the packages themselves
                mapped = re.findall(r"'(/[^']*)'", "".join(re.findall(r"(?m)^MAPPING\b.*", _text(finder))))
                yield from (Path(path + ending) for path in mapped for ending in ("", ".py"))
        else:
            packages = (Path(root, "rentier", name) for root in roots for name in ("cli", "rules", "v1"))
            yield from (each.parent for each in packages if real(each) == each and os.path.lexists(each))


def _text(file: Path) -> str:
    try:
        if file.is_file():
            with file.open("rb") as opened:
                return os.fsdecode(opened.read(_MOST_TEXT_BYTES))
    except OSError:
        pass
    return ""
