"""Keeps a ledger for each live game of one partition, and writes a certificate when a game ends."""

import logging
from collections.abc import Collection, Iterable
from itertools import chain
from operator import itemgetter

from rentier.bank.account import GameAccount
from rentier.platform.clock import Clock
from rentier.platform.log import GAMES, Entry, EntryBatch, Partition
from rentier.platform.runtime.game_runs import runs_in, split_run
from rentier.platform.runtime.idle import IdleDetector
from rentier.platform.runtime.lease import PartitionLease
from rentier.platform.runtime.progress import Streams
from rentier.platform.runtime.reading import decode_or_report
from rentier.platform.slices import in_slices
from rentier.v1.game_pb2 import GameRecord

_logger = logging.getLogger(__name__)


class BankHandler:
    def __init__(self, lease: PartitionLease, clock: Clock, live: dict[Partition, Streams]) -> None:
        self._lease, self._clock = lease, clock
        self._accounts: dict[str, GameAccount] = {}
        self._index, self._idle = lease.index_of(Partition(GAMES, lease.partition.number)), IdleDetector()
        self._awaited: Collection[str] = ()  # the games of the batch that is being prepared
        for partition, streams in live.items():
            for entries in streams.values():
                self._enter(partition, entries)

    async def prepare(self, batch: EntryBatch) -> None:
        """Posts again the ledgers of the unloaded games that the batch goes on with."""
        self._awaited = dict.fromkeys(map(itemgetter(1), batch.entries))
        if unloaded := list(filter(self._index.is_unloaded, self._awaited)):
            async for entry in in_slices(chain.from_iterable((await self._index.read(unloaded)).values())):
                self._enter(batch.partition, [entry])
        self._awaited = ()

    def react(self, batch: EntryBatch) -> None:
        for run in runs_in(batch):
            beginning, moves, end = split_run(run)
            self._enter(batch.partition, beginning)
            account = self._accounts.get(run[0].key)
            if moves and not (account and account.enter_moves(list(map(itemgetter(2), moves)))):
                self._enter(batch.partition, moves)
            self._enter(batch.partition, end)

    def work(self) -> bool:
        for game_id in self._idle.idle_among(self._accounts):
            if game_id not in self._awaited:
                del self._accounts[game_id]
                self._index.unload(game_id)
        return False

    def _enter(self, partition: Partition, entries: Iterable[Entry]) -> None:
        for entry in entries:
            record = decode_or_report(GameRecord, partition, entry)
            account = self._accounts.get(entry.key)
            self._idle.note_use(entry.key)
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
