"""Finds out which keys a data folder's log has used, so that a lost key is never silently replaced."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rentier.errors import InputError
from rentier.platform.key_folder import ensure_secret, has_keys, load_keys
from rentier.platform.log import ACCOUNTS, LADDERS, TOURNAMENTS, Entry, Log, partitions_of, scan
from rentier.platform.runtime.marks import IMPORTED, NOTE
from rentier.records.chain import is_seal, parse_or_empty
from rentier.records.keys import Keyring
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord

WITH_HOST_KEYS = (TOURNAMENTS, LADDERS)


@dataclass
class KeyNeeds:
    host_key: bytes = b""  # that of the latest tournament or ladder
    unfinished: dict[str, bytes] = field(default_factory=dict)  # by tournament or ladder: its host key
    secret: bool = False  # whether tokens or codes have been made from the cluster's secret
    _latest_ms: int = 0

    def note(self, topic: str, entries: Iterable[Entry]) -> None:
        """Takes entries of one of the topics `WITH_HOST_KEYS`."""
        for _, event_id, entry in entries:
            if event_id.startswith((IMPORTED, NOTE)):
                continue
            if is_seal(entry):
                self.unfinished.pop(event_id, None)
            elif event_id not in self.unfinished and (first := _first_record(topic, entry)):
                key = self.unfinished[event_id] = first.opening.host_key
                self.secret |= isinstance(first, LadderRecord) or first.opening.HasField("admission")
                self._latest_ms, self.host_key = max((self._latest_ms, self.host_key), (first.time_ms, key))

    def require(self, key_folder: Path | None, secret_file: Path | None) -> None:
        """Raises `InputError` if one of those that are named has been used, and is gone."""
        lost = []
        if key_folder and self.host_key and not has_keys(key_folder):
            lost.append(f"the host key {self.host_key.hex()}, and {key_folder} has no key")
        if secret_file and self.secret and not secret_file.exists():
            lost.append(f"the secret behind its tokens and codes, and {secret_file} is gone")
        if lost:
            raise InputError(
                f"This data folder needs {'. It also needs '.join(lost)}. Restore what is missing from a backup; "
                "without one, `rentier keys --replace-lost` starts anew."
            )


async def needs_of(log: Log) -> KeyNeeds:
    needs = KeyNeeds(secret=any((await log.ends(partitions_of(log, ACCOUNTS))).values()))
    for partition in partitions_of(log, *WITH_HOST_KEYS):
        async for batch in scan(log, partition, 0, await log.end(partition)):
            needs.note(partition.topic, batch.entries)
    return needs


def _first_record(topic: str, entry: bytes) -> TournamentRecord | LadderRecord | None:
    """A damaged one is left for its service to report."""
    record = parse_or_empty(LadderRecord, entry) if topic == LADDERS else parse_or_empty(TournamentRecord, entry)
    return record if record.HasField("opening") else None


async def keys_for(log: Log, key_folder: Path, secret_file: Path | None = None) -> Keyring:
    """Makes the first key, and the secret if its file is named, unless the log shows that they have been lost."""
    if not has_keys(key_folder) or (secret_file and not secret_file.exists()):  # noqa: ASYNC240
        (await needs_of(log)).require(key_folder, secret_file)
    if secret_file:
        ensure_secret(secret_file)
    return load_keys(key_folder)


async def secret_for(log: Log, secret_file: Path) -> None:
    """As `keys_for`, where no host key is needed."""
    if not secret_file.exists():  # noqa: ASYNC240
        (await needs_of(log)).require(None, secret_file)
        ensure_secret(secret_file)
