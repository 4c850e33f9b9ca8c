"""Keeps a ledger for each live game of one partition, and writes a certificate when a game ends."""

import logging
from collections.abc import Iterable

from rentier.bank.account import GameAccount
from rentier.platform.clock import Clock
from rentier.platform.log import Entry, EntryBatch, Partition
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import decode_or_report
from rentier.v1.game_pb2 import GameRecord

_logger = logging.getLogger(__name__)


class BankHandler:
    def __init__(self, lease: PartitionLease, clock: Clock, live: dict[Partition, Streams]) -> None:
        self._lease, self._clock = lease, clock
        self._accounts: dict[str, GameAccount] = {}
        for partition, streams in live.items():
            for entries in streams.values():
                self._enter(partition, entries)

    def react(self, batch: EntryBatch) -> None:
        self._enter(batch.partition, batch.entries)

    def work(self) -> bool:
        return False

    def _enter(self, partition: Partition, entries: Iterable[Entry]) -> None:
        for entry in entries:
            record = decode_or_report(GameRecord, partition, entry)
            account = self._accounts.get(entry.key)
            if record is None:
                if account:
                    account.refuse(f"the record at offset {entry.offset} of {partition} cannot be read")
                continue
            if account is None:
                account = self._accounts[entry.key] = GameAccount(record)
            if not record.seal:
                account.enter(record, entry.value)
                continue
            certificate = self._accounts.pop(entry.key).certify(record, entry.value)
            certificate.time_ms = self._clock()
            self._lease.add(entry.key, certificate.SerializeToString())
            if certificate.refusal:
                _logger.warning("A certificate is refused: %s", certificate.refusal, extra={"game": entry.key})
