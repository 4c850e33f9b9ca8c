"""The calls by which a backup reads a log, and a restore writes one. A command makes them here, or at a server."""

import secrets
from collections.abc import Mapping

from rentier.errors import InputError
from rentier.platform.log import ALL_TOPICS, Appender, FencedError, Log, Partition
from rentier.platform.log.restore import RestorableLog, Restore
from rentier.server.backup.file import VERSION
from rentier.v1 import backup_service_pb2 as api
from rentier.v1.backup_pb2 import LogCut, LogEntries
from rentier.v1.storage_pb2 import Bookmark

_MOST_READ_BYTES = 4 << 20


class BackupService:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._appenders: Mapping[Partition, Appender] = {}
        self._ticket = ""

    async def describe_log(self, request: api.DescribeLogRequest) -> api.DescribeLogResponse:
        return api.DescribeLogResponse(identity=self._log.identity)

    async def cut_log(self, request: api.CutLogRequest) -> api.CutLogResponse:
        if request.backup_version < VERSION:
            raise InputError("This command is older than the server, and would leave out part of the log; upgrade it.")
        cut = LogCut(identity=self._log.identity, partition_count=self._log.partition_count)
        for (topic, number), (stop, bookmark) in (await self._log.cut()).items():
            cut.partitions.add(topic=topic, number=number, stop=stop, bookmark=Bookmark.FromString(bookmark))
        return api.CutLogResponse(cut=cut)

    async def read_log(self, request: api.ReadLogRequest) -> api.ReadLogResponse:
        partition = self._partition(request.topic, request.number)
        stop = request.stop if request.HasField("stop") else await self._log.end(partition)
        if request.start >= stop:
            return api.ReadLogResponse(next=request.start, is_last=True)
        batch, size = await self._log.read(partition, request.start, stop), 0
        entries, next_offset = batch.entries, batch.stop
        for index, entry in enumerate(entries):
            if size >= _MOST_READ_BYTES:
                entries, next_offset = entries[:index], entry.offset
                break
            size += len(entry.value)
        offsets, keys, values = zip(*entries, strict=True) if entries else ((), (), ())
        found = LogEntries(topic=request.topic, number=request.number, offsets=offsets, keys=keys, values=values)
        return api.ReadLogResponse(entries=found, next=next_offset, is_last=next_offset == stop)

    async def begin_restore(self, request: api.BeginRestoreRequest) -> api.BeginRestoreResponse:
        self._ticket = ""
        wanted = Restore(request.backup_id, request.identity, request.time_ms)
        restore, self._appenders = await self._shared_log().begin_restore(wanted)
        return api.BeginRestoreResponse(
            identity=restore.identity,
            time_ms=restore.time_ms,
            partition_count=self._log.partition_count,
            ticket=self._next_ticket(),
        )

    async def append_restored(self, request: api.AppendRestoredRequest) -> api.AppendRestoredResponse:
        if not request.ticket:
            raise InputError("The call needs the ticket that BeginRestore gave.")
        if request.ticket != self._ticket:
            raise FencedError("The restore has lost its hold on the log.")
        self._ticket, entries = "", request.entries
        appender = self._appenders[self._partition(entries.topic, entries.number)]
        stop = await appender.append(list(zip(entries.keys, entries.values, strict=True)), request.bookmark)
        return api.AppendRestoredResponse(stop=stop, ticket=self._next_ticket())

    async def finish_restore(self, request: api.FinishRestoreRequest) -> api.FinishRestoreResponse:
        self._ticket = ""
        await self._shared_log().finish_restore(request.backup_id)
        return api.FinishRestoreResponse()

    def _next_ticket(self) -> str:
        self._ticket = secrets.token_hex(8)
        return self._ticket

    def _partition(self, topic: str, number: int) -> Partition:
        if topic not in ALL_TOPICS or number >= self._log.partition_count:
            raise InputError(f"The log has no partition {number} of {topic[:80]!r}.")
        return Partition(topic, number)

    def _shared_log(self) -> RestorableLog:
        if not isinstance(self._log, RestorableLog):
            raise InputError("That server's data folder is not empty; restore into a new folder with --data.")
        return self._log
