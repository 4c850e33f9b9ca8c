"""What each program's command names: software, the program's code, and other files."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rentier.errors import InputError
from rentier.files import at_home
from rentier.runner.command import CODE_ENDINGS, ProgramCommand, paths_in
from rentier.runner.files.host_places import HostPlaces
from rentier.runner.sandbox.mounts import Route, real, route_of, within
from rentier.runner.sandbox.runtimes import is_installed, is_interpreter
from rentier.runner.sandbox.system import is_software
from rentier.text.words import fold


@dataclass
class Named:
    software: list[Path] = field(default_factory=list)
    code: list[Route] = field(default_factory=list)  # what is run. The files around it are the program's too
    arguments: list[Route] = field(default_factory=list)  # only these themselves are shown
    granted: list[Route] = field(default_factory=list)  # by --program-files
    links_out: list[Path] = field(default_factory=list)  # the links that are not followed
    expected: list[Path] = field(default_factory=list)  # where its code should be, if it is missing. Never shown


def read_named(
    commands: Mapping[str, ProgramCommand], more_files: Mapping[str, Sequence[Path]], places: HostPlaces
) -> dict[str, Named]:
    programs = {name: _named_by(name, command, more_files[name], places) for name, command in commands.items()}
    # In `python harness.py ann.py`, the code goes on to the first file that the rivals do not run as well.
    starts = Counter(_ends(each.code[:n]) for each in programs.values() for n in range(1, len(each.code) + 1))
    for name, each in programs.items():
        if commands[name].missing or not each.code or starts[_ends(each.code)] > 1:
            each.expected = _expected(name, commands[name], places, _ends(each.granted))
        count = next((n for n in range(1, len(each.code)) if starts[_ends(each.code[:n])] == 1), len(each.code))
        each.code, each.arguments = each.code[:count], each.code[count:] + each.arguments
    return programs


def _ends(routes: Sequence[Route]) -> tuple[Path, ...]:
    return tuple(route.end for route in routes)


def _named_by(name: str, command: ProgramCommand, more_files: Sequence[Path], places: HostPlaces) -> Named:
    named = Named()
    for path in more_files:
        if (route := _route(path, name, places, [])) is None:
            raise InputError(f"--program-files does not follow the link in {path}; give {real(path)} if you mean that.")
        named.granted.append(route)
    bare = (word for words in command.words for word in re.split(r"[\s;]", words) if is_interpreter(word))
    named.software += (Path(found).absolute() for found in map(shutil.which, bare) if found)
    words = list(command.words)
    words[command.start] = str(command.executable or words[command.start])
    files, folders = list[Route](), list[Route]()
    for number, word in enumerate(words):
        for path in paths_in(word):
            is_executable = number in (0, command.start) or (path.is_file() and bool(path.stat().st_mode & 0o111))
            if is_executable and is_installed(path):
                named.software.append(path)
            elif (route := _route(path, name, places, _ends(named.granted))) is None:
                named.links_out.append(path)
            elif is_software(route.end) or number < command.start:
                named.arguments.append(route)
            elif route.end.is_dir():
                folders.append(route)
            else:
                is_code = is_executable or path.suffix in CODE_ENDINGS or (number == command.start + 1 and not files)
                (files if is_code else named.arguments).append(route)
    named.code = files + folders
    return named


def _expected(name: str, command: ProgramCommand, places: HostPlaces, granted: Sequence[Path]) -> list[Path]:
    """The paths in a command that lead nowhere. Without them, a shared folder would look like one rival's own."""
    parts = (part for word in command.words[command.start :] for part in re.split("[=:]", word))
    paths = (at_home(part).absolute() for part in parts if "/" in part or part.endswith(CODE_ENDINGS))
    expected = []
    for path in paths:
        routes = ((start, _route(start, name, places, granted)) for start in (path, *path.parents))
        start, end = next((start, route.end) for start, route in routes if route)
        if start != path:
            expected.append(Path(os.path.normpath(end / path.relative_to(start))))
    return expected


def _route(path: Path, name: str, places: HostPlaces, granted: Sequence[Path]) -> Route | None:
    """An entrant can make a link to anything. So only the organiser's are followed, and those that stay nearby."""

    def may_follow(link: Path) -> bool:
        target, is_the_organisers = real(link), link.parent in places.working
        if target.is_dir() and (is_the_organisers or fold(link.name) == name):
            return True
        return is_software(target) or within(target, granted if is_the_organisers else [link.parent, *granted])

    return route_of(path, may_follow)
