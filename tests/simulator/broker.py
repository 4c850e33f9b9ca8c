"""What a Kafka broker keeps of each partition: epochs, transactions, and offsets that skip."""

from bisect import bisect_left
from itertools import accumulate
from operator import attrgetter

from rentier.platform.log import ALL_TOPICS, COMPACTED, Entry, EntryBatch, FencedError, Partition
from rentier.platform.runtime.marks import NOTE
from tests.simulator.faults import Fault
from tests.simulator.world import settle

_TRANSACTION_S = 15
_PAGE_BYTES = 1 << 20
_OFFSET = attrgetter("offset")


class Store:
    """One partition. Only what lies before `stable` can be read; from there to `end` is an open transaction."""

    def __init__(self, world, partition):
        self.partition, self.entries, self.stored_at = partition, [], {}
        self.end = self.stable = self.epoch = 0
        self.seen_epoch = 0  # `epoch` is the coordinator's. The partition knows only those of its markers and batches.
        self.bookmark = self.checkpoint = b""
        self.waiters, self.owner = [], None
        self._world, self._open, self._timeout = world, [], None

    def fence(self, owner=None):
        self.epoch, self.owner = self.epoch + 1, owner
        if self._open:
            self._world.say(f"{self.partition} aborts {len(self._open)} entries")
            self._mark()
        if self.partition.topic in COMPACTED:
            self.entries = sorted({entry.key: entry for entry in self.entries}.values())
        return self.epoch

    def write_marker(self, epoch):
        self._require(epoch, self.epoch)
        self._mark()

    def append_single_batch(self, epoch, entries, bookmark):
        """The coordinator is not asked."""
        self._require(epoch, self.seen_epoch)
        self._add(epoch, entries)
        self._keep(epoch, bookmark)
        self._make_readable()
        return self.end

    def send(self, epoch, entries):
        self._require(epoch, self.epoch)
        self._add(epoch, entries)
        self._timeout = self._world.later(_TRANSACTION_S, self.fence)

    def commit(self, epoch, bookmark):
        self._require(epoch, self.epoch)
        self._keep(epoch, bookmark)
        stop = self.end
        self._mark()
        return stop

    def save_checkpoint(self, epoch, checkpoint):
        self._require(epoch, self.epoch)
        self._world.say(f"{self.partition} has a checkpoint")
        self.checkpoint = checkpoint

    def page(self, start, stop):
        first, last = (bisect_left(self.entries, offset, key=_OFFSET) for offset in (start, stop))
        entries = self.entries[first:last]
        if self.partition.topic in COMPACTED:
            count = bisect_left(list(accumulate(len(entry.value) for entry in entries)), _PAGE_BYTES) + 1
            if count < len(entries):
                entries, stop = entries[:count], entries[count].offset
        return EntryBatch(self.partition, start, stop, entries)

    def _add(self, epoch, entries):
        self._open = [Entry(offset, *entry) for offset, entry in enumerate(entries, start=self.end)]
        self.end, self.seen_epoch = self.end + len(entries), epoch

    def _keep(self, epoch, bookmark):
        keys = " ".join(dict.fromkeys(entry.key for entry in self._open))
        self._world.say(f"{self.partition} commits {self.stable}..{self.end - 1} in epoch {epoch}: {keys}")
        self.entries += self._open
        self.stored_at |= dict.fromkeys(range(self.stable, self.end), self._world.loop.time())
        self.bookmark = bookmark

    def _require(self, epoch, newest):
        if epoch < newest:
            self._world.note(Fault.FENCED, f"{self.partition} in epoch {epoch}")
            raise FencedError(f"Another process has taken over {self.partition}.")

    def _mark(self):
        """The marker that ends a transaction takes an offset."""
        if self._timeout:
            self._timeout.cancel()
        self.end, self.seen_epoch = self.end + 1, self.epoch
        self._make_readable()

    def _make_readable(self):
        self.stable = self.end
        self._open, waiters, self.waiters = [], self.waiters, []
        for waiter in waiters:
            settle(waiter, None)


class Broker:
    """A page has at most `page_offsets`, and so may end inside a commit."""

    def __init__(self, world, partition_count, page_offsets=1000, commit_gap_s=0.0):
        self.partition_count, self.page_offsets, self.commit_gap_s = partition_count, page_offsets, commit_gap_s
        partitions = [Partition(topic, number) for topic in ALL_TOPICS for number in range(partition_count)]
        self.stores = {partition: Store(world, partition) for partition in partitions}

    def stored(self, topic):
        """Each committed entry, with the time of its commit. A handler's notes to itself are left out."""
        stores = [store for partition, store in self.stores.items() if partition.topic == topic]
        found = [(entry, store.stored_at[entry.offset]) for store in stores for entry in store.entries]
        return [(entry, stored_s) for entry, stored_s in found if not entry.key.startswith(NOTE)]

    def streams(self, topic):
        found = {}
        for entry, _ in self.stored(topic):
            found.setdefault(entry.key, []).append(entry.value)
        return found
