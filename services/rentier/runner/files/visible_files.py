"""Plans which files each program's sandbox shows: the system, its interpreter and its own files."""

import stat
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rentier.errors import InputError
from rentier.runner.command import NODE_ENDINGS, ProgramCommand
from rentier.runner.files.host_places import HostPlaces, is_private, secrets_of_another_host
from rentier.runner.files.named import Named, read_named
from rentier.runner.files.ownership import Ownership
from rentier.runner.sandbox.mounts import FileView, Route, entries_below, is_public, real, view_of, within
from rentier.runner.sandbox.runtimes import interpreters_of, rentier_source, runtime_of, usual_runtimes
from rentier.runner.sandbox.system import is_software, system_files
from rentier.text.words import listed

# bubblewrap takes 9,000 arguments, and three for each.
_MOST_ENTRIES = 2500
_NODES_OWN = ("node_modules", "package.json")
_CONTRACT = "proto/rentier/v1"
_SETTINGS = Path("/etc")


@dataclass
class ViewPlan:
    views: dict[str, FileView] = field(default_factory=dict)
    unreachable: dict[str, str] = field(default_factory=dict)  # why a program cannot see its own code, as a clause
    notes: list[str] = field(default_factory=list)  # for the organiser


def plan_views(
    commands: Mapping[str, ProgramCommand], more_files: Mapping[str, Sequence[Path]], places: HostPlaces
) -> ViewPlan:
    programs = read_named(commands, more_files, places)
    planner = _Planner(programs, places)
    for name, named in programs.items():
        planner.add(name, named)
    return planner.plan


class _Planner:
    def __init__(self, programs: Mapping[str, Named], places: HostPlaces) -> None:
        self.plan, self._places = ViewPlan(), places
        code = [route.end for named in programs.values() for route in named.code if route.end.is_file()]
        self._secrets = places.secrets_beside(code)
        self._ownership = Ownership(programs, places, self._secrets)
        self._system, private = system_files()
        self._secrets |= private
        self._usual, self._runtime_of, self._unsafe_in = usual_runtimes(), cache(runtime_of), cache(_unsafe_in)
        source = [route.end for route in rentier_source()]
        # What the host has installed is no secret, even where a rival's command names it.
        self._is_installed = cache(lambda path: is_software(path) or within(path, source))
        self._is_off_limits = cache(self._is_the_hosts)

    def add(self, name: str, named: Named) -> None:
        own, software = self._own(name, named), self._software(name, named)
        rivals = self._ownership.of_rivals(name, (route.end for route in (*own, *software)))
        rivals -= {route.end for route in software}
        hidden = {*self._secrets, real(Path.home()), *(path for path in rivals if not self._is_installed(path))}
        for route in own:
            hidden |= self._unsafe_in(route.end)
        for route in (*own, *software):
            if route.end.is_dir() and not self._ownership.is_alone_in(route.end, name):
                hidden.update(self._not_for(name, route.end))
        view = self.plan.views[name] = view_of([*self._system, *software, *own], hidden)
        if sum(map(len, view)) > _MOST_ENTRIES:
            self._withhold(name, f"over {_MOST_ENTRIES:,} of its files lie beside one that it may not see", True)

    def _software(self, name: str, named: Named) -> list[Route]:
        scripts = [route.end for route in named.code]
        tools = [*named.software, *(path for script in scripts for path in interpreters_of(script))]
        runtimes = (route for path in tools for route in self._runtime_of(path))
        allowed = (route for route in runtimes if not self._ownership.is_a_rivals(route.end, name))
        return [
            route for route in (*self._usual, *allowed, *_found_above(scripts)) if not self._is_off_limits(route.end)
        ]

    def _own(self, name: str, named: Named) -> list[Route]:
        ownership, own = self._ownership, list[Route]()
        for route in named.granted:
            if self._is_off_limits(route.end):
                raise InputError(f"--program-files cannot show {route.end}, which is or holds the host's own files.")
        for route in (*named.code, *named.arguments):
            if route.end in ownership.withheld[name]:
                self._withhold(name, f"{route.end} is a rival's", is_needed=False)
            elif self._is_off_limits(route.end):
                self._withhold(name, f"{route.end} is or holds the host's own files", named.code == [route])
            else:
                own.append(route)
        for path in named.links_out:
            cause = f"{path} leads through a link to {real(path)}, which only --program-files can show"
            self._withhold(name, cause, is_needed=not named.code)
        if beside := sorted(ownership.beside[name]):
            files = listed([path.name for path in beside])
            self.plan.notes.append(f"The program {name} has no folder to itself. Beside its code it sees {files}.")
        homes = [home for home in ownership.homes[name] if any(within(route.end, [home]) for route in named.code)]
        around = [Route(path, {}, []) for path in (*homes, *beside) if not self._is_off_limits(path)]
        return [*own, *named.granted, *around]

    def _withhold(self, name: str, cause: str, is_needed: bool) -> None:
        if is_needed:
            self.plan.unreachable[name] = cause
        else:
            self.plan.notes.append(f"The program {name} will not see all that its command names: {cause}.")

    def _is_the_hosts(self, path: Path) -> bool:
        if path in self._places.wide or within(path, self._secrets) or secrets_of_another_host(path):
            return True
        return within(path, [_SETTINGS]) and not is_public(path.lstat().st_mode)

    def _not_for(self, name: str, folder: Path) -> Iterator[Path]:
        """In a folder that others use too. A cache or a repository there would hold copies of their files."""
        for path in folder.iterdir():
            is_kept_back = path.name.startswith((".", "__pycache__")) or is_private(path)
            if is_kept_back or self._ownership.is_named_after_a_rival(path, name):
                yield path
            elif not path.is_symlink() and path.is_dir() and not self._ownership.is_alone_in(path, name):
                yield from self._not_for(name, path)


def _found_above(scripts: Sequence[Path]) -> Iterator[Route]:
    """Node looks in every folder above a script, and the TypeScript example reads the contract from one of them."""
    for script in scripts:
        names = (_CONTRACT, *(_NODES_OWN if script.suffix in (*NODE_ENDINGS, ".sh") else ()))
        for path in (folder / name for folder in script.parents for name in names):
            if real(path) == path and path.exists():
                yield Route(path, {}, [])


def _unsafe_in(folder: Path) -> set[Path]:
    """Another host's data and keys, and sockets and pipes, which a read-only folder would not keep shut."""
    unsafe, is_settings = set[Path](), within(folder, [_SETTINGS])
    for path, mode in () if is_software(folder) else entries_below(folder):
        unsafe.update(secrets_of_another_host(path))
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode) or stat.S_ISLNK(mode)) or (
            is_settings and not is_public(mode)
        ):
            unsafe.add(path)
    return unsafe
