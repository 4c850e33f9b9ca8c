"""Decides which program owns each file: all of a folder that it has to itself, and otherwise file by file."""

import os
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path

from rentier.errors import InputError
from rentier.runner.files.host_places import HostPlaces, is_private
from rentier.runner.files.named import Named
from rentier.runner.files.references import imports_of, mentions_of
from rentier.runner.sandbox.mounts import within
from rentier.text.words import fold, listed

# A program in one of these has the folder above it too.
_INNER = ("bin", "build", "classes", "debug", "dist", "lib", "libs", "out", "release", "src", "target")


class Ownership:
    def __init__(self, programs: Mapping[str, Named], places: HostPlaces, secrets: Collection[Path]) -> None:
        self._places, self._secrets = places, secrets
        self._imports_of, self._mentions_of = cache(imports_of), cache(mentions_of)
        self._by_stem = cache(_by_stem)
        self._code = {name: {*(route.end for route in each.code), *each.expected} for name, each in programs.items()}
        self._code_below: dict[Path, set[Path]] = defaultdict(set)
        for path in set[Path]().union(*self._code.values()):
            for parent in path.parents:
                self._code_below[parent].add(path)
        self._titles = _titles(self._code)

        self._owners: dict[Path, set[str]] = defaultdict(set)
        self._owned: dict[str, set[Path]] = defaultdict(set)
        self._owned_below: dict[Path, set[Path]] = defaultdict(set)
        self.homes = {name: {self._home_of(path, name) for path in code} for name, code in self._code.items()}
        for name, each in programs.items():
            self._give(name, self.homes[name] | {route.end for route in each.granted})
        self.withheld = {
            name: [route.end for route in each.arguments if self.is_a_rivals(route.end, name)]
            for name, each in programs.items()
        }
        for name, each in programs.items():
            self._give(name, {route.end for route in each.arguments}.difference(self.withheld[name]))
        self.beside = self._share_out()
        for name, paths in self.beside.items():
            self._give(name, paths)

    def of_rivals(self, name: str, folders: Iterable[Path]) -> set[Path]:
        """Those in the folders. A rival's folder that has this program's files in it is shared, and is left out."""
        inside, mine = (path for folder in folders for path in self._owned_below.get(folder, ())), self._owned[name]
        return set(inside) - mine - {parent for path in mine for parent in path.parents}

    def is_a_rivals(self, path: Path, name: str) -> bool:
        for place in (path, *path.parents):
            if owners := self._owners.get(place):
                return name not in owners and (place.is_file() or any(self.is_alone_in(place, x) for x in owners))
        return False

    def is_alone_in(self, folder: Path, name: str) -> bool:
        return folder not in self._places.working and self._code_below.get(folder, set()) <= self._code[name]

    def is_named_after_a_rival(self, path: Path, name: str) -> bool:
        programs = self._named_after(path)
        return bool(programs) and name not in programs

    def _named_after(self, path: Path) -> set[str]:
        """Bob, for bob_helper.py or BobHelper.class. The longest name that fits decides."""
        words = _words(path.name)
        fitting = [title for title in self._titles if title in words]
        return self._titles[max(fitting, key=len)] if fitting else set()

    def _give(self, name: str, paths: Iterable[Path]) -> None:
        for path in paths:
            self._owners[path].add(name)
            self._owned[name].add(path)
            for parent in path.parents:
                self._owned_below[parent].add(path)

    def _home_of(self, code: Path, name: str) -> Path:
        """The largest folder around it that is plainly this program's, or else only itself."""
        home = code
        for folder in code.parents:
            if not self.is_alone_in(folder, name):
                break
            is_a_part = home.parent == folder and ((home == code and not code.is_dir()) or home.name in _INNER)
            if is_a_part or fold(folder.name) == name:
                home = folder
        return home

    def _share_out(self) -> dict[str, set[Path]]:
        """What the programs that have no folder to themselves use of the files beside them."""
        loose = {
            name: {path for path in code & self.homes[name] if path.is_file() and not path.is_symlink()}
            for name, code in self._code.items()
        }
        beside = {
            name: {path for path in self._used_by(files, name) if not self._is_given(path, name)}
            for name, files in loose.items()
        }
        _refuse_contested(beside)
        self._refuse_unclaimed(beside, loose)
        return beside

    def _is_given(self, path: Path, name: str) -> bool:
        return path in self._owners or any(name in self._owners.get(folder, ()) for folder in path.parents)

    def _refuse_unclaimed(self, beside: Mapping[str, set[Path]], scripts: Mapping[str, set[Path]]) -> None:
        """Anybody can import the organiser's file, or write its name in their code, so that does not make it theirs."""
        options = [
            f"--program-files {shlex.quote(f'{name}={os.path.relpath(path)}')}"
            for name, paths in beside.items()
            for path in sorted(paths)
            if name not in self._named_after(path) and path.stem not in {script.stem for script in scripts[name]}
        ]
        if options:
            raise InputError(
                "Programs in a shared folder refer to files there that may not be theirs. "
                f"Move away any that they should not read, and allow the others with {' '.join(options)}"
            )

    def _used_by(self, files: set[Path], name: str) -> set[Path]:
        ahead, found = [(file, file.parent) for file in files], set[Path]()
        while ahead:
            file, folder = ahead.pop()
            paths = set(self._imports_of(file, folder))
            if folder not in self._places.wide:  # where a guess at a name could find anything
                paths |= self._mentions_of(file, folder)
                paths.update(self._by_stem(folder).get(file.stem, ()) if file in files else ())
            fresh = {path for path in paths - found - files if self._may_have(path, folder, name)}
            found |= fresh
            ahead += ((path, folder) for path in fresh)
        return found

    def _may_have(self, path: Path, folder: Path, name: str) -> bool:
        if within(path, self._secrets) or self.is_a_rivals(path, name):
            return False
        if name in self._owners.get(path, ()):
            return True
        if any(self.is_named_after_a_rival(Path(part), name) for part in path.relative_to(folder).parts):
            return False
        return self.is_alone_in(path, name) if path.is_dir() else not is_private(path)


def _refuse_contested(beside: Mapping[str, set[Path]]) -> None:
    users: dict[Path, list[str]] = defaultdict(list)
    for name, paths in beside.items():
        for path in paths:
            users[path].append(name)
    for _, names in sorted(users.items()):
        if len(names) > 1:
            files = [os.path.relpath(path) for path in sorted(users) if users[path] == names]
            raise InputError(
                f"The programs {listed(names)} refer to {listed(files)}; say whose each file is, "
                f"as in --program-files NAME={files[0]}, or without NAME= if it is for all."
            )


def _by_stem(folder: Path) -> dict[str, list[Path]]:
    entries: dict[str, list[Path]] = defaultdict(list)
    for path in folder.iterdir():
        if not path.is_symlink():
            entries[path.stem].append(path)
    return entries


def _titles(code: Mapping[str, set[Path]]) -> dict[str, set[str]]:
    """Whom each name stands for: a program's own, and that of a script which lies beside a rival's."""
    stems: dict[str, set[str]] = defaultdict(set)
    scripts_in = Counter(path.parent for path in set[Path]().union(*code.values()))
    for name, paths in code.items():
        for path in paths:
            if not path.is_dir() and scripts_in[path.parent] > sum(mine.parent == path.parent for mine in paths):
                stems[_words(path.stem)].add(name)
    return dict(stems) | {_words(name): {name} | stems.get(_words(name), set()) for name in code}


def _words(text: str) -> str:
    """With a space on each side of every word, so that `in` finds only whole ones."""
    words = re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    return f" {' '.join(words)} "
