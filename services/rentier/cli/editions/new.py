"""`rentier edition new`."""

import os
import sys
from pathlib import Path

from rentier.cli.auditing.output import format_for
from rentier.domain.editions.finding import find_edition
from rentier.domain.editions.starter import extending_starter, whole_starter
from rentier.errors import InputError
from rentier.files import at_home, write_whole
from rentier.platform.console import tell
from rentier.rules.edition_check import NAME_CHARS
from rentier.rules.edition_file import packaged_names


def run(file: Path, parent: str, whole: bool, name: str, as_json: bool) -> None:
    printed, found = str(file) == "-", find_edition(parent)
    if printed and as_json:
        raise InputError("--json needs a file to write the edition to.")
    path = at_home(file)
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{path} is a folder; name a file, such as {path / 'club.toml'}.")
    path = path if path.suffix or printed else path.with_name(f"{path.name}.toml")
    format_for(path, "", ("scenario",))  # both are TOML
    name = name.strip() or _name_after("edition" if printed else path.stem, taken=printed)
    if len(name) > NAME_CHARS or not name.isprintable():
        raise InputError(f"An edition's name is one line of at most {NAME_CHARS} characters; give one with --name.")
    extends = _way_to(found.path, path.parent) if found.path else found.edition.name
    text = whole_starter(name, found) if whole else extending_starter(name, found, extends)
    if printed:
        sys.stdout.buffer.write(text.encode())
        return
    _write_new(path, text.encode())
    sentence = f"Wrote {path}. Change it, and then `rentier edition check` names any mistake."
    tell(as_json, {"file": str(path), "name": name, "extends": None if whole else extends}, sentence)


def _name_after(stem: str, *, taken: bool) -> str:
    return f"my-{stem}" if taken or stem.lower() in packaged_names() else stem


def _way_to(parent: Path, folder: Path) -> str:
    way = Path(os.path.relpath(parent.resolve(), folder.resolve())).as_posix()
    return way if "." in way else f"./{way}"


def _write_new(path: Path, content: bytes) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise InputError(f"{path} exists already, and is left as it is; choose another name.") from None
    try:
        write_whole(path, content)
    except OSError:
        path.unlink()
        raise
