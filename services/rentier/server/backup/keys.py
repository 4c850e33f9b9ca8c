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
    def __init__(self, header: BackupHeader, settings: Settings) -> None:
        self._folder = settings.key_folder
        self._wanted = {self._folder / key.name: key.pem for key in header.host_keys}
        self._replaces_keys = bool(self._wanted)
        if header.secret:
            self._wanted[settings.secret_path] = header.secret

    def check(self) -> None:
        """Raises `InputError` if `apply` would fail, or would take the keys of another log."""
        _require_writable([*self._in_the_way(), *self._missing()])
        for path in self._in_the_way():
            if not (owner := DataFolder(path.absolute().parent.parent)).is_empty:
                raise InputError(
                    f"{path} belongs to the data folder {owner}, and is not the backup's; "
                    "name another folder for the keys with RENTIER_KEYS."
                )

    def apply(self) -> list[Path]:
        """For a restored log. Returns the new names of the files that were in the way.

        Other host keys are renamed, or a newer one would seal the next tournaments in place of the published key.
        """
        renamed = [path.rename(_free_name(path)) for path in self._in_the_way()]
        self._write_missing()
        return renamed

    def add_missing(self) -> list[Path]:
        """For a log that goes on, and so needs any key that it has made since. Returns the files that differ."""
        others = self._in_the_way()
        if others and not any(path.exists() and path not in others for path in self._wanted):
            raise InputError(
                f"The backup shares no key with {self._folder}, so it may be of another installation; "
                "name an empty folder with RENTIER_KEYS, and copy from there what you need."
            )
        _require_writable(self._missing())
        self._write_missing()
        return [path for path in others if path in self._wanted]

    def _write_missing(self) -> None:
        for path in self._missing():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, self._wanted[path], mode=0o600)

    def _in_the_way(self) -> list[Path]:
        present = {*filter(Path.exists, self._wanted), *(self._folder.glob("*.pem") if self._replaces_keys else ())}
        return sorted(path for path in present if path.read_bytes() != self._wanted.get(path))

    def _missing(self) -> list[Path]:
        return [path for path in self._wanted if not path.exists()]


def _require_writable(paths: list[Path]) -> None:
    for folder in {path.parent for path in paths}:
        if folder.exists() and not os.access(folder, os.W_OK):
            raise InputError(f"The backup's keys cannot be written to {folder}; name another folder with RENTIER_KEYS.")


def _free_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.before-restore-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
