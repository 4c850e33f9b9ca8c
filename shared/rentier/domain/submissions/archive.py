"""Makes the zip archive that a ladder stores of a submission, and finds out how its bot is started."""

import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from rentier.domain.submissions import contents, manifest
from rentier.domain.submissions.contents import Contents
from rentier.domain.submissions.manifest import Manifest
from rentier.errors import InputError, LimitError

MOST_BYTES = 32 << 20
PIECE_BYTES = 250_000
"""What one message of an upload holds, which keeps it inside the gateway's limit on a request."""
_UNIX = 3
_MOST_SEARCHED_FILES, _SEARCHED_BYTES = 50, 1 << 16
_BOT_CLASS = re.compile(rb"(?m)^class \w{1,80} ?\([\w., ]{0,80}Bot\b")


def pack(path: Path) -> tuple[str, bytes]:
    """The name and the content to submit for a Python file, a zip archive or a folder, checked as a server checks them.

    A folder's archive depends only on its files' paths and contents, and on which of them may be run.
    """
    try:
        if path.is_dir():
            name, content = f"{path.resolve().name or 'bot'}.zip", _zipped(_read_folder(path), ZIP_DEFLATED)
        else:
            name, content = path.name, _read(path, MOST_BYTES)
    except OSError as error:
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror}.") from None
    name = name.encode(errors="replace").decode()
    as_archive(name, content)
    return name, content


def as_archive(file_name: str, content: bytes) -> bytes:
    """Checks a submission without unpacking it, and gives the zip archive that is hashed and stored."""
    name = re.split(r"[/\\]", file_name[-1000:])[-1]
    if not name.lower().endswith((".py", ".zip")):
        kinds = f"a Python file, or a folder or zip archive with a {manifest.FILE_NAME} that says how to start it"
        raise InputError(f"{name[-100:]!r} cannot be submitted. A bot is {kinds}.")
    if not content:
        raise InputError(f"{name[-100:]!r} is empty.")
    if name.lower().endswith(".py"):
        stem = name[:-3] if re.fullmatch(r"\w[\w ().-]{0,50}", name[:-3]) else "bot"
        content = _zipped([(f"{stem}.py", content, False)], ZIP_STORED)
    if len(content) > MOST_BYTES:
        advice = "send only what the bot needs to run"
        raise LimitError(f"The submission is over {MOST_BYTES >> 20} MB; {advice}.", "CODE_LIMIT")
    manifest_of(Contents(content))
    return content


def zip_of_a_build(folder: Path) -> bytes:
    """The manifest is put back if the build has removed it, so that no lone folder is taken for a top folder."""
    (folder / manifest.FILE_NAME).touch()
    return _zipped(_read_folder(folder), ZIP_STORED)


def manifest_of(code: Contents) -> Manifest:
    if manifest.FILE_NAME in code.files:
        return manifest.read_manifest(code.beginning(manifest.FILE_NAME, manifest.MOST_BYTES + 1))
    for path in code.files:
        if path.rpartition("/")[2].lower() in (manifest.FILE_NAME, f"{manifest.FILE_NAME}.txt"):
            raise InputError(f"The manifest is {path[-100:]!r}, but must be {manifest.FILE_NAME} in the top folder.")
    return Manifest(bot_file=_bot_file(code))


def _bot_file(code: Contents) -> str:
    scripts = sorted(path for path in code.files if path.endswith(".py") and "/" not in path)
    if not scripts:
        advice = f'add a {manifest.FILE_NAME} with a line such as command = "./bot" or command = "node bot.js"'
        raise InputError(f"The submission has no Python file in its top folder, so {advice}.")
    if "bot.py" in scripts:
        return "bot.py"
    if 1 < len(scripts) <= _MOST_SEARCHED_FILES:
        scripts = [path for path in scripts if _BOT_CLASS.search(code.beginning(path, _SEARCHED_BYTES))] or scripts
    if len(scripts) > 1:
        some = ", ".join(repr(path[:40]) for path in scripts[:5])
        advice = f"name that file bot.py, or add a {manifest.FILE_NAME}"
        raise InputError(f"The submission's bot could be in any of several files ({some}); {advice}.")
    return scripts[0]


def _zipped(files: Iterable[tuple[str, bytes, bool]], compression: int) -> bytes:
    with io.BytesIO() as buffer:
        with ZipFile(buffer, "w") as archive:
            for path, content, is_executable in files:
                entry = ZipInfo(path)
                entry.create_system = _UNIX
                entry.external_attr = (stat.S_IFREG | (0o755 if is_executable else 0o644)) << 16
                archive.writestr(entry, content, compression)
        return buffer.getvalue()


def _read_folder(folder: Path) -> Iterator[tuple[str, bytes, bool]]:
    room = contents.MOST_UNPACKED_BYTES
    for count, path in enumerate(_files_below(folder, folder), 1):
        if count > contents.MOST_FILES:
            raise contents.too_many_files()
        content = _read(path, room)
        if (room := room - len(content)) < 0:
            raise contents.too_large_unpacked()
        name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        yield name, content, bool(path.stat().st_mode & stat.S_IXUSR)


def _files_below(folder: Path, top: Path) -> Iterator[Path]:
    """A link to one of the folder's own files counts as a copy of it."""
    for path in sorted(folder.iterdir(), key=lambda each: each.name):
        if contents.is_left_out(path.relative_to(top).parts) or os.path.lexists(path / "pyvenv.cfg"):
            continue
        if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(top.resolve())):
            raise InputError(f"{path} is a link; put there what it leads to, or remove it.")
        if path.is_dir():
            yield from _files_below(path, top)
        elif path.is_file():
            yield path


def _read(path: Path, most_bytes: int) -> bytes:
    """One byte more, if there is more."""
    with path.open("rb") as file:
        return file.read(most_bytes + 1)
