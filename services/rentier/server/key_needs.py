"""Finds out which keys a data folder's log has used, so that a lost key is never silently replaced."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from google.protobuf.message import DecodeError

from rentier.errors import InputError
from rentier.platform.key_folder import ensure_secret, has_keys, load_keys
from rentier.platform.log import ACCOUNTS, TOURNAMENTS, Entry, Log, partitions_of, scan
from rentier.platform.runtime.marks import IMPORTED, NOTE
from rentier.records.chain import is_seal
from rentier.records.keys import Keyring
from rentier.v1.tournament_pb2 import TournamentRecord


@dataclass
class KeyNeeds:
    host_key: bytes = b""  # that of the latest tournament
    unfinished: dict[str, bytes] = field(default_factory=dict)  # by tournament: its host key
    secret: bool = False  # whether tokens or codes have been made from the cluster's secret
    _latest_ms: int = 0

    def note(self, entries: Iterable[Entry]) -> None:
        """Takes entries of the topic `tournaments`."""
        for _, tournament_id, entry in entries:
            if tournament_id.startswith((IMPORTED, NOTE)):
                continue
            if is_seal(entry):
                self.unfinished.pop(tournament_id, None)
            elif tournament_id not in self.unfinished and (first := _first_record(entry)):
                key = self.unfinished[tournament_id] = first.opening.host_key
                self.secret |= first.opening.HasField("admission")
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
    for partition in partitions_of(log, TOURNAMENTS):
        async for batch in scan(log, partition, 0, await log.end(partition)):
            needs.note(batch.entries)
    return needs


def _first_record(entry: bytes) -> TournamentRecord | None:
    try:
        record = TournamentRecord.FromString(entry)
    except DecodeError:
        return None  # the tournament service reports it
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
