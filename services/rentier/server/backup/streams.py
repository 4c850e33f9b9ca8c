"""Follows a backup's games, tournaments or ladders, checks their chains, and finds those that are unfinished."""

from hashlib import sha256

from rentier.records.chain import parse_or_empty
from rentier.v1.chain_pb2 import Link


class StreamCheck:
    """A stream whose chain is broken was so in the log that was backed up. It is restored as it is, and reported."""

    def __init__(self) -> None:
        self.count = 0
        self.unfinished: dict[str, bytes] = {}  # by id: the last entry
        self.first_entries: dict[str, bytes] = {}  # of those that are unfinished
        self.damaged: dict[str, None] = {}

    def note(self, stream: str, entry: bytes) -> Link:
        link, last = parse_or_empty(Link, entry), self.unfinished.pop(stream, None)
        if link.stream != stream or link.previous_hash != (sha256(last).digest() if last else b""):
            self.damaged[stream] = None
        elif last is None:
            self.count += 1
        if not link.seal and stream not in self.damaged:
            self.unfinished[stream] = entry
            self.first_entries.setdefault(stream, entry)
        else:
            self.first_entries.pop(stream, None)
        return link
