"""Copies a backup's entries into an empty log of any number of partitions, so that the services can go on from it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rentier.account.store import PARTITION_KEY
from rentier.game.waiting import FACTS
from rentier.notification.cursors import TOPICS as WITH_NOTICES
from rentier.platform.console import progress_bar
from rentier.platform.log import (
    ACCOUNTS,
    AUCTIONS,
    AUDITS,
    DELIVERIES,
    GAMES,
    LADDER_PARTITION_KEY,
    LADDER_TOPICS,
    LADDERS,
    TOURNAMENTS,
    Entry,
    Partition,
    partition_number,
)
from rentier.platform.runtime.marks import IMPORTED, NOTE, NOTE_DONE
from rentier.records.ids import event_of
from rentier.records.restores import restored_game, restored_tournament
from rentier.server.backup.copier import Copier
from rentier.server.backup.file import TOPIC_ORDER, BackupFile
from rentier.server.backup.new_dice import new_game_secret, new_secrets
from rentier.server.backup.pending import Bookmarks, PendingInput
from rentier.server.backup.streams import StreamCheck
from rentier.server.backup.taking import entries_in
from rentier.server.backup.webhooks import WebhookProgress
from rentier.v1.auction_pb2 import AuctionRecord, AuctionResult
from rentier.v1.storage_pb2 import Bookmark

# A bookmark is stored only with an entry. So each partition ends with this note, which is over as soon as it begins.
_LAST_KEY = f"{NOTE}restored"
_LAST_VALUES = dict.fromkeys((GAMES, AUDITS, TOURNAMENTS), NOTE_DONE) | {
    AUCTIONS: AuctionRecord(closed=AuctionResult()).SerializeToString()
}
# These topics keep all their entries in the partition of one key.
_PARTITION_KEYS = {ACCOUNTS: PARTITION_KEY} | dict.fromkeys(LADDER_TOPICS, LADDER_PARTITION_KEY)


@dataclass(frozen=True)
class RestoreReport:
    backup_ms: int
    tournaments: int  # with that of each lone game
    games: int
    unfinished_tournaments: int
    unfinished_games: int
    damaged: list[str]


class LogRestore:
    """What it writes depends only on its arguments, so that `Copier` can go on after an interruption."""

    def __init__(self, backup: BackupFile, copier: Copier, identity: str, now_ms: int) -> None:
        self._backup, self._copier, self._now_ms = backup, copier, now_ms
        self._games, self._tournaments, self._ladders = StreamCheck(), StreamCheck(), StreamCheck()
        self._bookmarks = Bookmarks(backup.header.cut)
        self._pending = PendingInput(self._bookmarks, self._games.unfinished)
        self._webhooks = WebhookProgress(backup.header.cut, copier, identity)
        # The seals that the bank service has yet to certify, and the certificates that no tournament has counted.
        # They go last, after those services' new bookmarks. No notice comes from either, so moving them is harmless.
        self._unread: defaultdict[Partition, list[Entry]] = defaultdict(list)

    async def run(self) -> RestoreReport:
        copier, games, tournaments = self._copier, self._games, self._tournaments
        await self._copy_entries()
        self._mark_the_unfinished()
        self._add(AUCTIONS, self._pending.auction_records(self._now_ms))
        first_unread = {partition: copier.next_index(partition) for partition in copier.partitions}
        for partition, entries in self._unread.items():
            self._add(partition.topic, ((key, value) for _, key, value in entries))
        await copier.store_all()
        self._add(ACCOUNTS, self._webhooks.accounts())
        self._add(DELIVERIES, self._webhooks.deliveries())
        await copier.store_all()
        await self._store_bookmarks(first_unread)
        unfinished = len(tournaments.unfinished), len(games.unfinished)
        damaged = self._ladders.damaged | tournaments.damaged | games.damaged
        return RestoreReport(self._backup.header.time_ms, tournaments.count, games.count, *unfinished, list(damaged))

    def _mark_the_unfinished(self) -> None:
        times = self._backup.header.time_ms, self._now_ms
        secrets = new_secrets(self._backup.header, self._tournaments.first_entries, self._now_ms)
        for id_, last in self._games.unfinished.items():
            secret = new_game_secret(secrets, self._games.first_entries[id_])
            self._add(GAMES, [(id_, restored_game(last, *times, secret))])
        for id_, last in self._tournaments.unfinished.items():
            self._add(TOURNAMENTS, [(id_, restored_tournament(last, *times, secrets.get(id_)))])
        self._add(GAMES, self._pending.notes(dict.fromkeys(secrets, self._now_ms)))

    async def _copy_entries(self) -> None:
        count, frames = self._backup.header.cut.partition_count, self._backup.frames()
        partitions, frame = [Partition(topic, n) for topic in TOPIC_ORDER for n in range(count)], next(frames, None)
        with progress_bar("partitions") as show:
            for done, old in enumerate(partitions):
                show("Restoring", done, len(partitions))
                while frame and (frame.topic, frame.number) == old:
                    for entry in entries_in(frame):
                        self._copy(old, entry)
                    await self._copier.store_some()
                    frame = next(frames, None)
                if old.topic in WITH_NOTICES:
                    self._webhooks.note_end(old)

    def _copy(self, old: Partition, entry: Entry) -> None:
        new = self._partition_of(old.topic, entry.key)
        if old.topic in WITH_NOTICES:
            self._webhooks.note_entry(old, entry.offset, new)
        if entry.key != _LAST_KEY and self._is_copied_now(old, entry, new):
            self._copier.add(new, entry.key, entry.value)

    def _is_copied_now(self, old: Partition, entry: Entry, new: Partition) -> bool:
        """Takes note of the entry. If it is not to be copied now, it has been kept for later."""
        offset, key, value = entry
        is_input, is_unread = not key.startswith((IMPORTED, NOTE)), False
        if old.topic == ACCOUNTS:
            return not self._webhooks.keeps_account(key, value)
        if old.topic == DELIVERIES:
            self._webhooks.keep_delivery(key, value)
            return False
        if old.topic == GAMES:
            is_seal = not key.startswith(NOTE) and self._games.note(key.removeprefix(IMPORTED), value).seal
            is_unread = bool(is_seal) and self._bookmarks.is_pending(AUDITS, key, old, offset)
            if not key.startswith(IMPORTED):
                self._pending.note_game(old, entry)
        elif old.topic == AUDITS:
            is_unread = self._bookmarks.is_pending(TOURNAMENTS, event_of(key), old, offset)
        elif old.topic == TOURNAMENTS:
            self._tournaments.note(key.removeprefix(IMPORTED), value)
            if is_input:
                self._pending.note_tournament(old, entry)
        elif old.topic == AUCTIONS:
            self._pending.note_auction(old, entry)
        elif old.topic == LADDERS:
            self._ladders.note(key, value)
        if is_input and is_unread:
            self._unread[new].append(entry)
        return not (is_input and is_unread)

    def _add(self, topic: str, entries: Iterable[tuple[str, bytes]]) -> None:
        for key, value in entries:
            self._copier.add(self._partition_of(topic, key), key, value)

    def _partition_of(self, topic: str, key: str) -> Partition:
        """A note lies with its game, and an imported stream where it would without its mark."""
        key = key.removeprefix(NOTE).removesuffix(FACTS) if key.startswith(NOTE) else key.removeprefix(IMPORTED)
        return Partition(topic, partition_number(_PARTITION_KEYS.get(topic, key), self._copier.partition_count))

    async def _store_bookmarks(self, first_unread: dict[Partition, int]) -> None:
        copier, every = self._copier, range(self._copier.partition_count)
        ends = {partition: copier.next_index(partition) for partition in copier.partitions}
        for n in every:
            # By the topic that is written: the index at which its writer is to go on, in each of its inputs.
            starts = {
                GAMES: _some(ends, AUCTIONS, [n]) | _some(ends, TOURNAMENTS, every),
                AUCTIONS: _some(ends, GAMES, [n]),
                AUDITS: _some(first_unread, GAMES, [n]),
                TOURNAMENTS: _some(first_unread, AUDITS, every),
            }
            for topic, inputs in starts.items():
                bookmark = Bookmark()
                for source, index in inputs.items():
                    bookmark.places.add(
                        topic=source.topic, partition=source.number, offset=copier.offset_at(source, index)
                    )
                copier.add(Partition(topic, n), _LAST_KEY, _LAST_VALUES[topic])
                await copier.store(Partition(topic, n), bookmark.SerializeToString())


def _some(indexes: dict[Partition, int], topic: str, numbers: Iterable[int]) -> dict[Partition, int]:
    return {Partition(topic, n): indexes[Partition(topic, n)] for n in numbers}
