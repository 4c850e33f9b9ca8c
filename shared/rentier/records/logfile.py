"""Reads and writes an exported game, tournament or ladder: a file signature, then each entry after its length."""

import struct
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from rentier.records.chain import Fault

# The line ends show up a transfer that took the file for text.
MARK = b"\x89rentier\r\n\n"
TOURNAMENT_MARK = b"\x89rentour\r\n\n"
LADDER_MARK = b"\x89rentlad\r\n\n"
MOST_ENTRY_BYTES = 1 << 20
MOST_GAME_BYTES = 1 << 28
MOST_ENTRIES = 1 << 22
_LENGTH = struct.Struct(">I")
_END = _LENGTH.pack(0)


def pack(entries: Iterable[bytes]) -> bytes:
    return MARK + b"".join(map(_framed, entries))


def pack_tournament(streams: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """The file in pieces, of which none comes before a first entry has. The tournament's own stream comes first."""
    return _pack_streams(TOURNAMENT_MARK, streams)


def pack_ladder(streams: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """Likewise. After the ladder's own stream, each match has its tournament's, its games', and an empty one."""
    return _pack_streams(LADDER_MARK, streams)


def _pack_streams(mark: bytes, streams: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    pieces = chain.from_iterable(chain(map(_framed, entries), [_END]) for entries in streams)
    yield mark + next(pieces, b"")
    yield from pieces


def _framed(entry: bytes) -> bytes:
    return _LENGTH.pack(len(entry)) + entry


class LogFile:
    """It is read once, from its start, so it may be a pipe. A `Fault` is raised where it stops making sense."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._mark = file, file.read(len(MARK))
        self.holds_a_tournament = self._mark == TOURNAMENT_MARK
        self.holds_a_ladder = self._mark == LADDER_MARK
        self._has_streams = self.holds_a_tournament or self.holds_a_ladder
        self._in_step = True

    def game(self) -> Iterator[bytes]:
        if self._has_streams:
            whole = "ladder" if self.holds_a_ladder else "tournament"
            raise Fault(0, f"the file holds a whole {whole}, where one game is needed")
        if self._mark != MARK:
            cause = "the file does not start as a rentier log does, and only what `export --format log` writes is one"
            raise Fault(0, cause)
        yield from self._entries(self._file.read(_LENGTH.size), MOST_GAME_BYTES)

    def streams(self) -> Iterator[Iterator[bytes]]:
        """Of a tournament or a ladder. There are no more after one that has not been read to its end."""
        most_bytes = None
        while self._in_step and (prefix := self._file.read(_LENGTH.size)):
            self._in_step = False
            yield self._entries(prefix, most_bytes)
            most_bytes = MOST_GAME_BYTES

    def _entries(self, prefix: bytes, most_bytes: int | None) -> Iterator[bytes]:
        read, last = self._file.read, _END if self._has_streams else b""
        seq = size = 0
        while prefix != last:
            if len(prefix) < _LENGTH.size:
                raise Fault(seq, "the file ends in the middle of it" if prefix else "the file is cut off before it")
            if not 0 < (length := int.from_bytes(prefix)) <= MOST_ENTRY_BYTES:
                raise Fault(seq, f"its length is given as {length}, and a record has 1 to {MOST_ENTRY_BYTES} bytes")
            if len(entry := read(length)) < length:
                raise Fault(seq, "the file ends in the middle of it")
            size += _LENGTH.size + length
            if most_bytes and size > most_bytes:
                raise Fault(seq, f"the game is over the limit of {most_bytes >> 20} MiB")
            if seq == MOST_ENTRIES:
                raise Fault(seq, f"the log is over the limit of {MOST_ENTRIES:,} entries")
            yield entry
            seq, prefix = seq + 1, read(_LENGTH.size)
        self._in_step = True


def unpack(file: BinaryIO) -> Iterator[bytes]:
    """The entries of a game's file."""
    return LogFile(file).game()
