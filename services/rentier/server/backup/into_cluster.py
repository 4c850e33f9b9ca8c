"""Restores a backup into an empty cluster, whose services may be running. An interrupted restore goes on from there."""

from collections.abc import Sequence
from pathlib import Path

from rentier.platform.clock import system_clock
from rentier.platform.console import warn
from rentier.platform.log import Partition, restored_identity
from rentier.platform.retry import Retry, with_retries
from rentier.server.backup.copier import Copier
from rentier.server.backup.file import BackupFile
from rentier.server.backup.keys import KeyRestore
from rentier.server.backup.log_restore import LogRestore, RestoreReport
from rentier.server.backup.service import BackupService
from rentier.server.backup.taking import read
from rentier.v1 import backup_service_pb2 as api
from rentier.v1.backup_pb2 import LogEntries

_PATIENCE_S = 300


class ClusterRestore:
    def __init__(self, backup: BackupFile, target: BackupService) -> None:
        self.identity = restored_identity(backup.header.cut.identity)
        self._backup, self._target, self._ticket = backup, target, ""
        self._retry = Retry(
            0.5,
            4,
            _PATIENCE_S,
            warn=lambda error: warn(f"{error} Trying again for up to {_PATIENCE_S // 60} minutes."),
            quiet_s=5,
            gave_up="Run the same command again to finish the restore.",
        )

    async def run(self, keys: KeyRestore) -> tuple[RestoreReport, list[Path]]:
        """Also returns the key files that it has renamed."""
        keys.check()
        report = await self._retry.call(self._write_log)
        renamed = keys.apply()  # first, since the services read them as soon as the restore is finished
        await with_retries(self._target.finish_restore)(api.FinishRestoreRequest(backup_id=self._backup.checksum))
        return report, renamed

    async def _write_log(self) -> RestoreReport:
        begun = await self._target.begin_restore(
            api.BeginRestoreRequest(backup_id=self._backup.checksum, identity=self.identity, time_ms=system_clock())
        )
        self.identity, self._ticket = begun.identity, begun.ticket
        copier = Copier(begun.partition_count, self._append)
        for partition in copier.partitions:
            async for frame in read(self._target, partition):
                for offset in frame.offsets:
                    copier.note_stored(partition, offset, 1)
        return await LogRestore(self._backup, copier, begun.identity, begun.time_ms).run()

    async def _append(self, partition: Partition, entries: Sequence[tuple[str, bytes]], bookmark: bytes) -> int:
        keys, values = zip(*entries, strict=True)
        commit = LogEntries(topic=partition.topic, number=partition.number, keys=keys, values=values)
        stored = await self._target.append_restored(
            api.AppendRestoredRequest(ticket=self._ticket, entries=commit, bookmark=bookmark)
        )
        self._ticket = stored.ticket
        self._retry.reset()
        return stored.stop
