"""Reads and writes the topic `accounts`, where only the latest record of each key counts."""

from google.protobuf.message import DecodeError

from rentier.platform.log import Log, scan
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.reading import UnreadableRecordError
from rentier.platform.tokens.revoked import subject_of
from rentier.v1.account_service_pb2 import AccountRecord

# Everything lies in the partition of this key, so that an erasure is one commit.
PARTITION_KEY = "accounts"


def key_of(record: AccountRecord) -> str:
    """A key holds only ids, since it stays in the log after its value is erased."""
    match record.WhichOneof("kind"):
        case "player":
            return f"player/{record.player.player_id}"
        case "webhook":
            return f"webhook/{record.webhook.webhook_id}"
        case "revocation":
            return "/".join(["revocation", *subject_of(record.revocation)])
        case "issuance":
            return f"tokens/{record.issuance.claims.token_id}"
        case kind:
            return kind or ""


class AccountStore:
    def __init__(self, lease: PartitionLease) -> None:
        self._lease = lease
        self.is_used = False

    async def load(self, log: Log) -> list[AccountRecord]:
        partition, records = self._lease.partition, dict[str, AccountRecord]()
        async for page in scan(log, partition, 0, await log.end(partition) if self._lease.owns(PARTITION_KEY) else 0):
            for offset, key, value in page.entries:
                self.is_used = True
                if not value:
                    records.pop(key, None)
                elif record := _read(key, value):
                    records[key] = record
                else:
                    UnreadableRecordError(partition, offset, key).report()
        return list(records.values())

    def put(self, record: AccountRecord) -> None:
        self.is_used = True
        self._lease.add(key_of(record), record.SerializeToString())

    def delete(self, record: AccountRecord) -> None:
        self._lease.add(key_of(record), b"")


def _read(key: str, value: bytes) -> AccountRecord | None:
    try:
        record = AccountRecord.FromString(value)
    except DecodeError:
        return None
    return record if key and key_of(record) == key else None
