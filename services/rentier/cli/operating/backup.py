"""`rentier backup` and `rentier restore`."""

import asyncio
from dataclasses import asdict
from pathlib import Path

from rentier.domain.tournament.wording import time_in_words
from rentier.errors import InputError
from rentier.files import at_home
from rentier.platform.console import tell, warn
from rentier.server.backup.file import BackupFile, require_replaceable
from rentier.server.backup.into_cluster import ClusterRestore
from rentier.server.backup.into_folder import restore_into_folder
from rentier.server.backup.keys import KeyRestore
from rentier.server.backup.location import LogLocation
from rentier.server.backup.log_restore import RestoreReport
from rentier.server.backup.restart import has_restarted, unowned_partitions
from rentier.server.backup.taking import BackupReport, take_backup
from rentier.server.data_folder import DataFolder
from rentier.text.words import counted, some_of


def backup(output: Path, data: Path | None, server: str | None, as_json: bool) -> None:
    place, path = LogLocation(data, server), at_home(output)
    if DataFolder(place.settings.data).holds(path) or path.resolve() == place.settings.secret_path.resolve():
        raise InputError(f"{output} is one of the host's own files; write the backup somewhere else.")
    require_replaceable(path)

    async def take() -> BackupReport:
        async with place.opened() as source:
            return await take_backup(source, place.settings, path)

    report = asyncio.run(take())
    for key in report.missing_keys:
        warn(f"The log uses the host key {key}, which is not in {place.settings.key_folder}, nor in the backup.")
    if not report.entries:
        warn(f"Nothing has been hosted in {place}, so the backup holds only the keys.")
    size = path.stat().st_size
    tell(
        as_json,
        {"file": str(output), "bytes": size, **asdict(report)},
        f"Backed up {place} to {output}: {counted(report.entries, 'record')} in {counted(size, 'byte')}.",
        "The file holds the private keys, so keep it as safe as them, and on another disk.",
    )


def restore(file: Path, keys_only: bool, data: Path | None, server: str | None, as_json: bool) -> None:
    place, path = LogLocation(data, server), at_home(file)
    if path.exists() and not path.is_file():
        raise InputError(f"{file} is not an ordinary file; name a file that `rentier backup` wrote.")
    with path.open("rb") as opened:
        backup_file = BackupFile(file, opened)
        keys, key_folder = KeyRestore(backup_file.header, place.settings), place.settings.key_folder
        if keys_only:
            for path in (kept := keys.add_missing()):
                warn(f"{path} differs from the backup's, and has been kept. To replace it, move it away first.")
            tell(as_json, {"keys": str(key_folder), "kept": list(map(str, kept))}, f"The keys are in {key_folder}.")
            return
        report, renamed = asyncio.run(_restore(backup_file, place, keys))
    if report.damaged:
        warn(f"These logs were damaged before the backup was taken, and still are: {some_of(report.damaged)}.")
    held = f"{counted(report.tournaments, 'event')} and {counted(report.games, 'game')}"
    lines = [f"Restored {held} into {place}, as of {time_in_words(report.backup_ms)}. The keys are in {key_folder}."]
    if report.unfinished_tournaments or report.unfinished_games:
        live = f"{counted(report.unfinished_tournaments, 'event')} and {counted(report.unfinished_games, 'game')}"
        lines.append(f"Unfinished, and marked as restored: {live}. Do not run the old server again, or they will fork.")
    for path in renamed:
        warn(f"A key file that is not the backup's has been renamed to {path}.")
    tell(as_json, {**asdict(report), "keys": str(key_folder), "renamed": list(map(str, renamed))}, *lines)


async def _restore(backup_file: BackupFile, place: LogLocation, keys: KeyRestore) -> tuple[RestoreReport, list[Path]]:
    if place.folder:
        return await restore_into_folder(backup_file, place.folder, keys)
    async with place.opened() as target:
        running = await unowned_partitions(place.server, place.settings) if place.server else {}
        restoring = ClusterRestore(backup_file, target)
        outcome = await restoring.run(keys)
    if place.server and not await has_restarted(place.server, place.settings, restoring.identity, running):
        warn(
            f"The services at {place.server} have not come back with the backup's secret. "
            f"Give each of them the files in {place.settings.key_folder}, and restart them."
        )
    return outcome
