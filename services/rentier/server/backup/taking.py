"""Takes a backup: a cut of the log, the latest values of its compacted topics, and the keys."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rentier.errors import InputError
from rentier.files import writing_whole
from rentier.platform.clock import system_clock
from rentier.platform.console import progress_bar
from rentier.platform.key_folder import has_keys, read_keys
from rentier.platform.log import ACCOUNTS, COMPACTED, TOURNAMENTS, Entry, Partition
from rentier.platform.retry import with_retries
from rentier.platform.settings import Settings
from rentier.records.keys import Keyring
from rentier.server.backup.file import TOPIC_ORDER, BackupWriter
from rentier.server.backup.service import BackupService
from rentier.server.key_needs import KeyNeeds
from rentier.v1.backup_pb2 import BackupHeader, HostKeyFile, LogEntries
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
    header = BackupHeader(time_ms=report.time_ms, cut=(await source.cut_log(CutLogRequest())).cut)
    keys = _add_keys(header, settings)  # after the cut, so that no record in it is of a newer key
    stops = {Partition(each.topic, each.number): each.stop for each in header.cut.partitions}
    partitions = [Partition(topic, number) for topic in TOPIC_ORDER for number in range(header.cut.partition_count)]
    with writing_whole(path, mode=0o600) as file, progress_bar("partitions") as show:
        writer = BackupWriter(file, header)
        for done, partition in enumerate(partitions):
            show("Backing up", done, len(partitions))
            is_compacted = partition.topic in COMPACTED
            async for frame in (
                _latest(source, partition) if is_compacted else read(source, partition, stops[partition])
            ):
                writer.add(frame)
                report.entries += len(frame.keys)
                needs.secret |= partition.topic == ACCOUNTS
                if partition.topic == TOURNAMENTS:
                    needs.note(entries_in(frame))
        _require_keys(needs, header, settings)
        writer.finish()
    report.host_keys = [public.hex() for public in keys.public_keys]
    used = {needs.host_key, *needs.unfinished.values()}
    report.missing_keys = sorted(public.hex() for public in used if public and not keys.find(public))
    return report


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
    latest: dict[str, Entry] = {}
    request, catch_ups = ReadLogRequest(topic=partition.topic, number=partition.number), 0
    while catch_ups < _MOST_CATCH_UPS:
        response = await with_retries(source.read_log)(request)
        if response.next == request.start:
            break
        latest |= {entry.key: entry for entry in entries_in(response.entries)}
        request.start, catch_ups = response.next, catch_ups + response.is_last
    entries = sorted(entry for entry in latest.values() if entry.value)
    for first in range(0, len(entries), _FRAME_ENTRIES):
        offsets, keys, values = zip(*entries[first : first + _FRAME_ENTRIES], strict=True)
        yield LogEntries(topic=partition.topic, number=partition.number, offsets=offsets, keys=keys, values=values)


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
