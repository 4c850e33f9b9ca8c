"""Puts a backup's host keys and secret in place. It deletes nothing."""

import os
from itertools import count
from pathlib import Path

from rentier.errors import InputError
from rentier.files import write_whole
from rentier.platform.settings import Settings
from rentier.server.data_folder import DataFolder
from rentier.v1.backup_pb2 import BackupHeader


class KeyRestore:
    """Other host keys are renamed, or a newer one would seal the next tournaments in place of the published key."""

    def __init__(self, header: BackupHeader, settings: Settings) -> None:
        self._folder = settings.key_folder
        self._wanted = {self._folder / key.name: key.pem for key in header.host_keys}
        self._replaces_keys = bool(self._wanted)
        if header.secret:
            self._wanted[settings.secret_path] = header.secret

    def check(self) -> None:
        """Raises `InputError` if `apply` would fail, or would take the keys of another log."""
        for folder in {path.parent for path in (*self._in_the_way(), *self._missing())}:
            if folder.exists() and not os.access(folder, os.W_OK):
                raise InputError(
                    f"The backup's keys cannot be written to {folder}; name another folder with RENTIER_KEYS."
                )
        for path in self._in_the_way():
            if not (owner := DataFolder(path.absolute().parent.parent)).is_empty:
                raise InputError(
                    f"{path} belongs to the data folder {owner}, and is not the backup's; "
                    "name another folder for the keys with RENTIER_KEYS."
                )

    def apply(self) -> list[Path]:
        """Returns the new names of the files that were in the way."""
        renamed = [path.rename(_free_name(path)) for path in self._in_the_way()]
        for path in self._missing():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, self._wanted[path], mode=0o600)
        return renamed

    def _in_the_way(self) -> list[Path]:
        present = {*filter(Path.exists, self._wanted), *(self._folder.glob("*.pem") if self._replaces_keys else ())}
        return sorted(path for path in present if path.read_bytes() != self._wanted.get(path))

    def _missing(self) -> list[Path]:
        return [path for path in self._wanted if not path.exists()]


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.before-restore-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
