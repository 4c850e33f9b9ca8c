"""Turns a list of paths into a sandbox's mounts, each read-only and at its own path. Nothing else exists there."""

import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_MOST_LINKS = 40


class FileView(NamedTuple):
    paths: list[str]  # files and whole folders, with no link in their paths
    links: dict[str, str]  # what each points to, which need not be shown
    folders: list[str]  # these hold only what is listed


class Route(NamedTuple):
    """How a path leads to a file."""

    end: Path
    links: dict[Path, str]
    folders: list[Path]  # those that it leaves again by `..`


def route_of(path: Path, may_follow: Callable[[Path], bool] = lambda link: True) -> Route | None:
    """None if the absolute path leads nowhere, or through a link that may not be followed."""
    here, ahead, folders = Path("/"), list(path.parts), []
    links: dict[Path, str] = {}
    followed = 0
    while ahead:
        part = ahead.pop(0)
        if part == "..":
            folders.append(here)
            here = here.parent
        elif os.path.islink(step := here / ("/" if part == "//" else part)):  # noqa: PTH114
            if (followed := followed + 1) > _MOST_LINKS or not may_follow(step):
                return None
            links[step] = str(step.readlink())
            ahead[:0] = Path(links[step]).parts
        else:
            here = step
    return Route(here, links, folders) if os.path.lexists(here) else None


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, it never fails."""
    return Path(os.path.realpath(path))


def within(path: Path, places: Collection[Path]) -> bool:
    return path in places or any(parent in places for parent in path.parents)


def entries_below(folder: Path) -> Iterator[tuple[Path, int]]:
    """Everything in it at any depth, with its mode. No link is followed."""
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            try:
                yield (path := Path(parent, name)), path.lstat().st_mode
            except OSError:
                continue


def is_public(mode: int) -> bool:
    return bool(mode & stat.S_IROTH)


def view_of(routes: Iterable[Route], hidden: Collection[Path]) -> FileView:
    """A folder with something hidden in it is shown entry by entry, so that also stays hidden if it is made later."""
    routes = list(routes)
    divided = {parent for path in hidden for parent in path.parents}
    links = {link: target for route in routes for link, target in route.links.items()}
    folders = {folder for route in routes for folder in route.folders}
    ahead, paths = {route.end for route in routes}, set()
    while ahead:
        path = ahead.pop()
        if path.is_symlink():
            links[path] = str(path.readlink())
        elif path.is_dir() and path in divided:
            folders.add(path)
            ahead.update(entry for entry in path.iterdir() if entry not in hidden)
        elif path.is_dir() or path.is_file():
            paths.add(path)
    return FileView(
        sorted(str(path) for path in paths if not within(path.parent, paths)),
        {str(link): target for link, target in sorted(links.items()) if not within(link, paths)},
        sorted(str(folder) for folder in folders if not within(folder, paths)),
    )
