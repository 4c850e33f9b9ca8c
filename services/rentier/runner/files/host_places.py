"""Lists the organiser's own files and folders, which programs must not see."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.files import at_home
from rentier.platform.settings import SECRET_FILE, Settings
from rentier.runner.command import CODE_ENDINGS
from rentier.runner.sandbox.mounts import is_public, real, within

_IN_A_DATA_FOLDER = (
    *(f"{name}.sqlite{ending}" for name in ("log", "projections") for ending in ("", "-wal", "-shm", "-journal")),
    *("keys", "programs", "receipts", "seats", "host.lock", "server.address"),
)
_OF_THE_MACHINE = tuple(map(Path, ("/proc", "/sys", "/dev")))
_USED_BY_ALL = ("/tmp", "/var/tmp", "/etc", "/opt", "/srv", "/mnt", "/usr/local", "/run")


@dataclass(frozen=True)
class HostPlaces:
    """No path here has a link in it."""

    secrets: frozenset[Path]  # no program sees them, whatever its command says
    bots: frozenset[Path]  # the files of registered bots
    data: Path
    logs: Path
    wide: frozenset[Path]  # the home folder, /tmp and the like, with those above them. None is ever shown whole
    working: frozenset[Path]  # those, and the folders with the sheet or the working folder in them

    def secrets_beside(self, code: Sequence[Path]) -> set[Path]:
        """With `--data .` or `--program-logs .` the programs lie in that folder, so not all of it can be hidden."""
        data, logs = [self.data], [self.logs]
        if any(within(path, data) for path in code):
            data = [self.data / name for name in _IN_A_DATA_FOLDER]
        if any(within(path, logs) for path in code):
            kept = (log.parents[1] for log in self.logs.glob("*/*/*.log") if log.name.startswith(log.parents[1].name))
            logs = [*kept, self.logs / "TOURNAMENT"]  # the last stands for those to come
        return {*self.secrets, *self.bots.difference(code), *data, *logs}


def host_places(settings: Settings, sheet: Path | None, registrations: Sequence[str], logs: Path) -> HostPlaces:
    keys = settings.key_folder, settings.secret_path, settings.tls_key_file, settings.kafka_key_file
    bots = frozenset(real(at_home(each.partition("=")[2].rpartition(":")[0])) for each in registrations)
    secrets = {real(at_home(path)) for path in (*keys, sheet, os.environ.get("RENTIER_RECEIPTS")) if path}
    wide = _and_above(Path.home(), Path(tempfile.gettempdir()), *map(Path, _USED_BY_ALL))
    working = wide | _and_above(Path.cwd(), at_home(sheet).parent if sheet else Path.cwd())
    return HostPlaces(
        frozenset({*secrets, *_OF_THE_MACHINE}), bots, real(at_home(settings.data)), real(logs), wide, working
    )


def is_private(file: Path) -> bool:
    """Such as a sheet of players' links, which only its owner may read."""
    return file.is_file() and file.suffix not in CODE_ENDINGS and not is_public(file.stat().st_mode)


def secrets_of_another_host(file: Path) -> list[Path]:
    """If the file gives away a data folder or a folder of keys, such as last term's, what to hide of it."""
    if file.name == _IN_A_DATA_FOLDER[0]:
        return [file.with_name(name) for name in _IN_A_DATA_FOLDER]
    return [file, *file.parent.glob("*.pem")] if file.name == SECRET_FILE else []


def _and_above(*folders: Path) -> frozenset[Path]:
    return frozenset(each for folder in map(real, folders) for each in (folder, *folder.parents))
