"""A tar archive of an image's root folder, put together from this machine's files."""

import io
import re
import subprocess
import tarfile
from pathlib import Path

from deploy.local.child import run_to_end
from deploy.local.errors import ClusterError

_LEFT_OUT = re.compile(r"/usr/share/(doc|man|lintian|locale)/|/gconv/|/llvmjit|/bitcode/|/jmods/|/config-3|/test/")


class RootArchive:
    def __init__(self, archive: tarfile.TarFile) -> None:
        self._archive = archive
        self._added = {Path("/")}
        self._binaries: list[Path] = []

    def copy(self, *paths: str | Path) -> None:
        """Files or whole folders, at the paths that they have here, with whatever their links lead to."""
        for path in map(Path, paths):
            if not path.exists():
                raise ClusterError(f"A stand-in image needs {path}. On Debian, .ci/install installs what is missing.")
            for each in (path, *path.resolve().rglob("*")):
                if not _LEFT_OUT.search(str(each)):
                    self._add(each)

    def copy_packages(self, *names: str) -> None:
        files = map(Path, run_to_end("dpkg-query", ["dpkg-query", "--listfiles", *names]).splitlines())
        self.copy(*(file for file in files if file.is_file()))

    def copy_libraries(self) -> None:
        """Those that the programs copied so far are linked to."""
        found = subprocess.run(["ldd", *self._binaries], capture_output=True, text=True).stdout
        self.copy(*sorted(set(re.findall(r"(/\S+) \(0x", found))))

    def write(self, path: str, content: bytes, mode: int = 0o644) -> None:
        entry = tarfile.TarInfo(path.lstrip("/"))
        entry.size, entry.mode = len(content), mode
        self._archive.addfile(entry, io.BytesIO(content))

    def link(self, path: str, target: str | Path) -> None:
        entry = tarfile.TarInfo(path.lstrip("/"))
        entry.type, entry.linkname = tarfile.SYMTYPE, str(target)
        self._archive.addfile(entry)

    def folder(self, path: str, owner: int = 0, mode: int = 0o755) -> None:
        entry = tarfile.TarInfo(path.lstrip("/"))
        entry.type, entry.mode, entry.uid, entry.gid = tarfile.DIRTYPE, mode, owner, owner
        self._archive.addfile(entry)

    def _add(self, path: Path) -> None:
        if path in self._added or not path.exists():
            return
        self._added.add(path)
        self._add(path.parent)
        real = path.resolve() if path.name == ".." else path.parent.resolve() / path.name
        if path != real:
            self._add(real)
            return
        self._archive.add(path, recursive=False)
        if path.is_symlink():
            self._add(path.parent / path.readlink())
        elif path.suffix == ".so" or path.parent.name in ("bin", "sbin"):
            self._binaries.append(path)
