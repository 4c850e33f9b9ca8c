"""Takes a backup: a cut of the log, the latest values of its compacted topics, and the keys."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rentier.errors import InputError
from rentier.files import writing_whole
from rentier.platform.clock import system_clock
from rentier.platform.console import progress_bar
from rentier.platform.key_folder import has_keys, read_keys
from rentier.platform.log import ACCOUNTS, COMPACTED, LADDERS, SUBMISSIONS, Entry, Partition
from rentier.platform.retry import with_retries
from rentier.platform.settings import Settings
from rentier.records.keys import Keyring
from rentier.server.backup.file import TOPIC_ORDER, VERSION, BackupWriter
from rentier.server.backup.service import BackupService
from rentier.server.key_needs import WITH_HOST_KEYS, KeyNeeds
from rentier.v1.backup_pb2 import BackupHeader, HostKeyFile, LogCut, LogEntries
from rentier.v1.backup_service_pb2 import CutLogRequest, ReadLogRequest

_FRAME_ENTRIES = 1000
# A replaced value moves to the end of its partition, and would be missed by a read that stopped at an earlier end.
# So the read goes on until it finds nothing new, or it has caught up so often that it has seen even the busiest key.
_MOST_CATCH_UPS = 100


@dataclass
class BackupReport:
    time_ms: int
    entries: int = 0
    host_keys: list[str] = field(default_factory=list)
    missing_keys: list[str] = field(default_factory=list)  # of unfinished events, and of the latest one


async def take_backup(source: BackupService, settings: Settings, path: Path) -> BackupReport:
    report, needs = BackupReport(system_clock()), KeyNeeds()
    header = BackupHeader(time_ms=report.time_ms, cut=await _cut(source))
    keys = _add_keys(header, settings)  # after the cut, so that no record in it is of a newer key
    stops = {Partition(each.topic, each.number): each.stop for each in header.cut.partitions}
    partitions = [Partition(topic, number) for topic in TOPIC_ORDER for number in range(header.cut.partition_count)]
    with writing_whole(path, mode=0o600) as file, progress_bar("partitions") as show:
        writer = BackupWriter(file, header)
        for done, partition in enumerate(partitions):
            show("Backing up", done, len(partitions))
            async for frame in _frames(source, partition, stops):
                writer.add(frame)
                report.entries += len(frame.keys)
                needs.secret |= partition.topic == ACCOUNTS
                if partition.topic in WITH_HOST_KEYS:
                    needs.note(partition.topic, entries_in(frame))
        _require_keys(needs, header, settings)
        writer.finish()
    report.host_keys = [public.hex() for public in keys.public_keys]
    used = {needs.host_key, *needs.unfinished.values()}
    report.missing_keys = sorted(public.hex() for public in used if public and not keys.find(public))
    return report


async def _cut(source: BackupService) -> LogCut:
    cut = (await source.cut_log(CutLogRequest(backup_version=VERSION))).cut
    if not any(each.topic == LADDERS for each in cut.partitions):
        raise InputError("The server is older than this command; take the backup with the server's own rentier.")
    return cut


def _frames(source: BackupService, partition: Partition, stops: Mapping[Partition, int]) -> AsyncIterator[LogEntries]:
    """Code is stored before the ladder's record that names it, and is read after the cut, so none is missed."""
    if partition.topic == SUBMISSIONS:
        return _latest_streamed(source, partition)
    return _latest(source, partition) if partition.topic in COMPACTED else read(source, partition, stops[partition])


def entries_in(frame: LogEntries) -> Iterator[Entry]:
    return map(Entry, frame.offsets, frame.keys, frame.values)


async def read(source: BackupService, partition: Partition, stop: int | None = None) -> AsyncIterator[LogEntries]:
    """The entries before `stop`. Without that, it reads until it finds nothing new."""
    request = ReadLogRequest(topic=partition.topic, number=partition.number, stop=stop)
    while (response := await with_retries(source.read_log)(request)).next > request.start:
        request.start = response.next
        if response.entries.keys:
            yield response.entries


async def _latest(source: BackupService, partition: Partition) -> AsyncIterator[LogEntries]:
    """Only the latest value of each key, since one that was erased must not reach the file."""
    latest = {entry.key: entry async for frame in _read_compacted(source, partition) for entry in entries_in(frame)}
    entries = sorted(entry for entry in latest.values() if entry.value)
    for first in range(0, len(entries), _FRAME_ENTRIES):
        yield _frame(partition, entries[first : first + _FRAME_ENTRIES])


async def _latest_streamed(source: BackupService, partition: Partition) -> AsyncIterator[LogEntries]:
    """As `_latest`, for values that do not fit in memory. A key that is written meanwhile may come twice."""
    latest: dict[str, int] = {}
    async for frame in _read_compacted(source, partition):
        latest.update(zip(frame.keys, frame.offsets, strict=True))
    async for frame in _read_compacted(source, partition):
        if entries := [each for each in entries_in(frame) if each.value and each.offset >= latest.get(each.key, 0)]:
            yield _frame(partition, entries)


async def _read_compacted(source: BackupService, partition: Partition) -> AsyncIterator[LogEntries]:
    request, catch_ups = ReadLogRequest(topic=partition.topic, number=partition.number), 0
    while catch_ups < _MOST_CATCH_UPS:
        response = await with_retries(source.read_log)(request)
        if response.next == request.start:
            break
        yield response.entries
        request.start, catch_ups = response.next, catch_ups + response.is_last


def _frame(partition: Partition, entries: Sequence[Entry]) -> LogEntries:
    offsets, keys, values = zip(*entries, strict=True)
    return LogEntries(topic=partition.topic, number=partition.number, offsets=offsets, keys=keys, values=values)


def _add_keys(header: BackupHeader, settings: Settings) -> Keyring:
    folder = settings.key_folder
    keys = read_keys(folder) if has_keys(folder) else Keyring([])
    header.host_keys.extend(HostKeyFile(name=path.name, pem=path.read_bytes()) for path in sorted(folder.glob("*.pem")))
    if settings.secret_path.exists():
        header.secret = settings.secret_path.read_bytes()
    return keys


def _require_keys(needs: KeyNeeds, header: BackupHeader, settings: Settings) -> None:
    if needs.host_key and not header.host_keys:
        lacking = f"the host key {needs.host_key.hex()}, and {settings.key_folder} has no key; set RENTIER_KEYS"
    elif needs.secret and not header.secret:
        lacking = f"the cluster's secret, and {settings.secret_path} is not there; set RENTIER_SECRET_FILE"
    else:
        return
    raise InputError(f"The backup needs {lacking}, or if it is lost, run `rentier keys --replace-lost` first.")
