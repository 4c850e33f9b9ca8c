"""Caches what this process has just stored in one partition, so that its own followers need not read it back.

It has room for what hosted bots write while a paced follower pauses.
"""

from collections.abc import Iterable, Sequence
from itertools import count, repeat
from operator import itemgetter

from rentier.platform.log import Entry

_MOST_BYTES = 1 << 22
_MOST_ENTRIES = 10_000  # of one commit


def numbered(first: int, keys: Iterable[str], values: Iterable[bytes]) -> list[Entry]:
    return list(map(tuple.__new__, repeat(Entry), zip(count(first), keys, values)))  # twice as quick as `Entry(...)`


class Tail:
    """It holds only what is durable, with no gap."""

    def __init__(self) -> None:
        self.stop = 0  # the partition is known to reach at least this far
        self._entries: list[Entry] = []
        self._bytes = 0

    def note(self, entries: Sequence[tuple[str, bytes]], stop: int) -> None:
        """`entries` are the last before `stop`. With none, it notes only how far the partition reaches."""
        entries = entries[-_MOST_ENTRIES:]
        start, values = stop - len(entries), list(map(itemgetter(1), entries))
        if start != self.stop:
            self._entries, self._bytes = [], 0
        self._entries += numbered(start, map(itemgetter(0), entries), values)
        self._bytes += sum(map(len, values))
        self.stop = stop
        while self._bytes > _MOST_BYTES:
            self.drop_before(stop - (len(self._entries) - 1) // 2)

    def drop_before(self, position: int) -> None:
        older = self._entries[: max(0, len(self._entries) - (self.stop - position))]
        self._bytes -= sum(map(len, map(itemgetter(2), older)))
        del self._entries[: len(older)]

    def since(self, position: int) -> list[Entry]:
        """Empty unless it has them all."""
        return self._entries[position - self.stop :] if 0 < self.stop - position <= len(self._entries) else []
