"""The open books of one partition's games."""

import logging
from collections.abc import Iterable

from rentier.bank.account import GameAccount
from rentier.log import Entry, Page, Partition
from rentier.runtime.clock import Clock
from rentier.runtime.progress import Streams
from rentier.runtime.reading import decode_or_report
from rentier.runtime.tenure import Tenure
from rentier.v1.game_pb2 import GameRecord

_logger = logging.getLogger(__name__)


class BankDesk:
    def __init__(self, tenure: Tenure, clock: Clock, live: dict[Partition, Streams]) -> None:
        self._tenure, self._clock = tenure, clock
        self._accounts: dict[str, GameAccount] = {}
        for partition, streams in live.items():
            for entries in streams.values():
                self._enter(partition, entries)

    def react(self, page: Page) -> None:
        self._enter(page.partition, page.entries)

    def work(self) -> bool:
        return False

    def _enter(self, partition: Partition, entries: Iterable[Entry]) -> None:
        for entry in entries:
            record = decode_or_report(GameRecord, partition, entry)
            account = self._accounts.get(entry.key)
            if record is None:
                if account:
                    account.object(f"the record at offset {entry.offset} of {partition} cannot be read")
                continue
            if account is None:
                account = self._accounts[entry.key] = GameAccount(record)
            if not record.seal:
                account.enter(record, entry.value)
                continue
            certificate = self._accounts.pop(entry.key).certify(record, entry.value)
            certificate.time_ms = self._clock()
            self._tenure.add(entry.key, certificate.SerializeToString())
            if certificate.refusal:
                _logger.warning("A certificate is refused: %s", certificate.refusal, extra={"game": entry.key})
