"""Restores a backup into an empty data folder. The log is made apart, and is moved in only when it is whole."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from rentier.errors import ConflictError
from rentier.files import sync_folder
from rentier.platform.clock import system_clock
from rentier.platform.log import ALL_TOPICS, Partition, partitions_of, restored_identity
from rentier.platform.log.sqlite import SqliteLog
from rentier.server.backup.copier import Copier
from rentier.server.backup.file import BackupFile
from rentier.server.backup.keys import KeyRestore
from rentier.server.backup.log_restore import LogRestore, RestoreReport
from rentier.server.data_folder import DataFolder
from rentier.text.words import some_of

# A new volume has the first, and any command that has been refused leaves the second.
_HARMLESS = {"lost+found", "host.lock"}


async def restore_into_folder(
    backup: BackupFile, folder: DataFolder, keys: KeyRestore
) -> tuple[RestoreReport, list[Path]]:
    """Also returns the key files that it has renamed."""
    _require_empty(folder)
    keys.check()
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with folder.locked(f"The data folder {folder} is not empty: another rentier is using it."):
        _require_empty(folder)
        drafts = folder.restoring
        drafts.mkdir(mode=0o700, exist_ok=True)
        for left_over in drafts.iterdir():
            left_over.unlink()
        draft = drafts / folder.log_file.name
        report = await _write_log(backup, draft)
        renamed = keys.apply()
        draft.rename(folder.log_file)
        sync_folder(folder.path)
        shutil.rmtree(drafts)
    return report, renamed


def _require_empty(folder: DataFolder) -> None:
    names = {path.name for path in folder.path.iterdir()} if folder.path.exists() else set()
    its_own = {folder.restoring.name, "keys"} if folder.restoring.name in names else set()
    if others := sorted(names - _HARMLESS - its_own):
        raise ConflictError(
            f"The data folder {folder} is not empty: it holds {some_of(others, 3)}. "
            "Move the whole folder away, or name a new one with --data."
        )


async def _write_log(backup: BackupFile, path: Path) -> RestoreReport:
    """Closing the log moves all of its -wal into the one file."""
    with closing(SqliteLog(path, new_identity=restored_identity(backup.header.cut.identity))) as log:
        appenders = {partition: await log.claim(partition) for partition in partitions_of(log, *ALL_TOPICS)}

        async def append(partition: Partition, entries: Sequence[tuple[str, bytes]], bookmark: bytes) -> int:
            return await appenders[partition].append(entries, bookmark)

        report = await LogRestore(backup, Copier(log.partition_count, append), log.identity, system_clock()).run()
        log.empty_the_wal()
    return report
