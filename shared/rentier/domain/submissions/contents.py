"""Lists and unpacks a zip archive that nobody trusts, within limits."""

import io
import re
import stat
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rentier.errors import InputError, LimitError

MOST_FILES = 5000
MOST_UNPACKED_BYTES = 128 << 20
_MOST_INDEX_BYTES = 1 << 20
_MOST_NAME_BYTES, _MOST_PATH_BYTES, _MOST_DEPTH = 255, 1000, 32
_CHUNK_BYTES = 1 << 16
_HEADER_BYTES = 30
_ENCRYPTED, _UTF_8 = 0x1, 0x800
LEFT_OUT = {
    *(".git", ".hg", ".svn", ".idea", ".vscode", ".env", ".venv", "venv", ".tox", ".ipynb_checkpoints"),
    *("__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", "rentier-data"),
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
}


def is_left_out(parts: Sequence[str]) -> bool:
    """Whether the path is of something that tools leave in a folder, and that is no part of the bot."""
    if not LEFT_OUT.isdisjoint(parts) or parts[-1].startswith("._"):
        return True
    return ("node_modules", ".bin") in pairwise(parts)  # it holds only links


def too_many_files() -> LimitError:
    advice = "leave out what the bot does not need, such as a virtual environment or .git"
    return LimitError(f"The submission has over {MOST_FILES:,} files and folders; {advice}.", "CODE_LIMIT")


def too_large_unpacked() -> LimitError:
    return LimitError(f"The submission's files come to over {MOST_UNPACKED_BYTES >> 20} MB.", "CODE_LIMIT")


class Contents:
    """Only the archive's index is read at first. `files` are by their paths, without any folder that holds them all."""

    def __init__(self, archive: bytes) -> None:
        with _reading():
            self._zip = ZipFile(_ShortReads(archive))
        _check_layout(self._zip.infolist(), len(archive))
        self.files = _without_top_folders(_files_of(self._zip.infolist()))

    def beginning(self, path: str, most_bytes: int) -> bytes:
        with _reading(), self._zip.open(self.files[path]) as file:
            return file.read(most_bytes)

    def unpack(self, folder: Path) -> None:
        """zipfile gives no more than the size in the index. Every file may be run, since Windows does not say which."""
        for path, entry in self.files.items():
            (target := folder / path).parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                file.writelines(self._chunks(entry))
            target.chmod(0o755)

    def _chunks(self, entry: ZipInfo) -> Iterator[bytes]:
        with _reading(), self._zip.open(entry) as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk


class _ShortReads(io.BytesIO):
    """zipfile reads the whole index at once, and would take seconds over one with half a million entries."""

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > _MOST_INDEX_BYTES:
            raise too_many_files()
        return super().read(size)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, struct.error, zlib.error) as error:
        cause = str(error)[:100] or "it ends too soon"
        raise InputError(f"The submission is not a zip archive, or is damaged ({cause}).") from None


def _check_layout(entries: Sequence[ZipInfo], size_bytes: int) -> None:
    end = 0
    for start, length in (*sorted((each.header_offset, each.compress_size) for each in entries), (size_bytes, 0)):
        if start < end:
            raise InputError("The submission's zip archive is damaged: its entries overlap.")
        end = start + _HEADER_BYTES + length


def _files_of(entries: Sequence[ZipInfo]) -> dict[str, ZipInfo]:
    files: dict[str, ZipInfo] = {}
    folders: set[str] = set()
    for entry in entries:
        name = _name_of(entry)
        parts = _parts_of(name)
        if not parts or name.endswith("/") or is_left_out(parts):
            continue
        _check_kind(entry, path := "/".join(parts))
        above = ["/".join(parts[:depth]) for depth in range(1, len(parts))]
        if path in files or path in folders or any(folder in files for folder in above):
            raise InputError(f"The submission has two things at the path {path[:100]!r}.")
        files[path] = entry
        folders.update(above)
        if len(files) + len(folders) > MOST_FILES:
            raise too_many_files()
    if sum(entry.file_size for entry in files.values()) > MOST_UNPACKED_BYTES:
        raise too_large_unpacked()
    return files


def _name_of(entry: ZipInfo) -> str:
    """The zip programs of macOS and Linux write UTF-8 without saying so."""
    name = entry.filename.replace("\\", "/")
    try:
        return name if entry.flag_bits & _UTF_8 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _parts_of(name: str) -> list[str]:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if parts and (".." in parts or re.match("/|[A-Za-z]:/", name)):
        raise InputError(f"The submission has a path that leads out of its folder: {name[:100]!r}.")
    lengths = [len(part.encode()) for part in parts]
    if len(parts) > _MOST_DEPTH or sum(lengths) > _MOST_PATH_BYTES or max(lengths, default=0) > _MOST_NAME_BYTES:
        raise InputError(f"The submission has a path that is too long, which begins {name[:100]!r}.")
    return parts


def _check_kind(entry: ZipInfo, path: str) -> None:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise InputError(f"The submission has a link, {path[:100]!r}; put the file itself there.")
    if entry.flag_bits & _ENCRYPTED:
        raise InputError("The submission's zip archive has a password; make it again without one.")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no bound on memory
        raise InputError("The submission's zip archive is not compressed with Deflate; send the folder itself.")


def _without_top_folders(files: dict[str, ZipInfo]) -> dict[str, ZipInfo]:
    while len({path.partition("/")[0] for path in files}) == 1 and "/" in next(iter(files)):
        files = {path.partition("/")[2]: entry for path, entry in files.items()}
    return files
