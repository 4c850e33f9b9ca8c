"""Links a stream's records by their hashes, seals it, and checks both."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Final, TypeVar

from google.protobuf.message import DecodeError, Message

from rentier.errors import DamagedLogError
from rentier.records.keys import HostKey, is_signed
from rentier.v1.chain_pb2 import Link

# In place of a signature, it ends a stream whose key is lost. Anybody can write it, so it proves nothing.
_UNSIGNED = b"unsigned"
_Record = TypeVar("_Record", bound=Message)
_BEFORE_THE_HASH: Final = {0: b""}  # by number, since every game needs the same ones
_MOST_REMEMBERED: Final = 8192


class Fault(Exception):
    """What is wrong with a log, and at which record. The reason is a clause."""

    def __init__(self, seq: int, reason: str) -> None:
        super().__init__(f"record {seq}: {reason}")
        self.seq, self.reason = seq, reason


@contextmanager
def naming_damage(log: str) -> Iterator[None]:
    """Turns a `Fault` into a sentence that begins with `log`."""
    try:
        yield
    except Fault as fault:
        raise DamagedLogError(f"{log} is damaged at {str(fault).removesuffix('.')}.") from None


def parse(kind: type[_Record], seq: int, entry: bytes) -> _Record:
    try:
        return kind.FromString(entry)
    except DecodeError:
        raise Fault(seq, "it cannot be read") from None


def parse_or_empty(kind: type[_Record], entry: bytes) -> _Record:
    try:
        return kind.FromString(entry)
    except DecodeError:
        return kind()


class Chain:
    """Appends records to a stream, which so far holds `entries`."""

    __slots__ = ("_named", "head", "seq", "stream")

    def __init__(self, stream: str, entries: Sequence[bytes] = ()) -> None:
        self.stream = stream
        self._named = Link(stream=stream).SerializeToString()
        self.seq = len(entries)
        self.head = sha256(entries[-1]).digest() if entries else b""

    def link(self, body: bytes) -> bytes:
        """The next record. `body` is the encoding of its fields after those of a Link."""
        entry = b"".join((self._named, _before_the_hash(self.seq), self.head, body))
        self.seq += 1
        self.head = sha256(entry).digest()
        return entry

    def seal(self, key: HostKey) -> bytes:
        return _seal_bytes(self.stream, self.seq, self.head, key.sign(self.head))

    def end_unsigned(self) -> bytes:
        """Ends the stream as a seal does, for a host that lacks the key. The stream does not count as sealed."""
        return _seal_bytes(self.stream, self.seq, self.head, _UNSIGNED)


def _before_the_hash(seq: int) -> bytes:
    """The fields of a Link after its stream, up to the bytes of the hash. The first record has neither."""
    if (encoded := _BEFORE_THE_HASH.get(seq)) is None:
        encoded = Link(seq=seq, previous_hash=bytes(32)).SerializeToString()[:-32]
        if seq < _MOST_REMEMBERED:
            _BEFORE_THE_HASH[seq] = encoded
    return encoded


def _seal_bytes(stream: str, seq: int, head: bytes, signature: bytes) -> bytes:
    return Link(stream=stream, seq=seq, previous_hash=head, seal=signature).SerializeToString()


def is_seal(entry: bytes) -> bool:
    """Whether the entry ends its stream, as an unsigned end does too. No signature is checked."""
    return bool(parse_or_empty(Link, entry).seal)


def is_unsigned_end(entry: bytes) -> bool:
    return parse_or_empty(Link, entry).seal == _UNSIGNED


def check_chain(entries: Iterable[bytes], host_key: bytes) -> bool:
    """Raises a `Fault` at the first entry that is not as it was written. Says whether the stream is sealed."""
    return sum(sealed for _, sealed in linked(entries, host_key)) > 0


def linked(entries: Iterable[bytes], host_key: bytes) -> Iterator[tuple[bytes, bool]]:
    """As `check_chain`, yielding each entry and whether it is a signed seal. Only the next shows it unaltered."""
    head, stream, rest = b"", "", iter(entries)
    for seq, entry in enumerate(rest):
        link = parse(Link, seq, entry)
        if link.seq != seq:
            raise Fault(seq, f"record {link.seq} stands in its place, so records are missing, moved or altered")
        if link.previous_hash != head:
            # Either this entry or the one before was changed. This one is intact if the next holds its hash.
            if seq and _is_confirmed(entry, link, rest, host_key):
                raise Fault(seq - 1, f"it was altered, for its hash is not the one that record {seq} holds")
            raise Fault(seq, "it does not hold the hash of the record before it")
        stream = stream if seq else link.stream
        if link.stream != stream:
            raise Fault(seq, "it names another stream")
        if link.seal:
            if entry != _seal_bytes(stream, seq, head, _UNSIGNED):
                check_seal(entry, stream, seq, head, host_key)
            if next(rest, None) is not None:
                raise Fault(seq + 1, "it comes after the seal")
        head = sha256(entry).digest()
        yield entry, link.seal not in (b"", _UNSIGNED)


def check_seal(entry: bytes, stream: str, seq: int, head: bytes, host_key: bytes) -> None:
    signature = Link.FromString(entry).seal
    # No hash covers the seal's own bytes, so only one spelling of it is accepted.
    if entry != _seal_bytes(stream, seq, head, signature) or not is_signed(host_key, head, signature):
        raise Fault(seq, "the seal is not the host's signature of the last record")


def _is_confirmed(entry: bytes, link: Link, rest: Iterator[bytes], host_key: bytes) -> bool:
    if link.seal:
        return is_signed(host_key, link.previous_hash, link.seal)
    try:
        following = parse_or_empty(Link, next(rest, b""))
    except Fault:
        return False
    return following.previous_hash == sha256(entry).digest()
