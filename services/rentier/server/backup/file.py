"""Writes and reads the backup file: a mark, a version, compressed frames, and a checksum of all that."""

import zlib
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, TypeVar

from google.protobuf.message import DecodeError, Message

from rentier.errors import InputError
from rentier.platform.log import (
    ACCOUNTS,
    AUCTIONS,
    AUDITS,
    DELIVERIES,
    GAMES,
    LADDERS,
    SUBMISSIONS,
    TOPICS,
    TOURNAMENTS,
    Partition,
)
from rentier.v1.backup_pb2 import BackupHeader, LogEntries

MARK = b"\x89rentbak\r\n\n"
VERSION = 2
_VERSION_WITHOUT_LADDERS = 1
# A restore depends on it. It must know the webhooks before it moves any entry, and the games before their input.
TOPIC_ORDER = (ACCOUNTS, DELIVERIES, GAMES, AUCTIONS, AUDITS, TOURNAMENTS, LADDERS, SUBMISSIONS)
MOST_FRAME_BYTES = 64 << 20
_MOST_PARTITIONS = 1024
_M = TypeVar("_M", bound=Message)


def require_replaceable(path: Path) -> None:
    """A new backup may replace only an earlier one, or an empty file."""
    if path.is_file():
        with path.open("rb") as file:
            if not MARK.startswith(file.read(len(MARK))):
                raise InputError(f"{path} exists, and is not a backup; give the backup another name.")
    elif path.exists():
        raise InputError(f"{path} is not an ordinary file; give the name of a file to write.")


class BackupWriter:
    def __init__(self, file: BinaryIO, header: BackupHeader) -> None:
        self._file, self._hash = file, sha256()
        self._write(MARK + VERSION.to_bytes(4))
        self.add(header)

    def add(self, frame: BackupHeader | LogEntries) -> None:
        data = zlib.compress(frame.SerializeToString(), level=1)
        self._write(_length_bytes(len(data)) + data)

    def finish(self) -> None:
        self._write(_length_bytes(0))
        self._file.write(self._hash.digest())

    def _write(self, data: bytes) -> None:
        self._hash.update(data)
        self._file.write(data)


class BackupFile:
    """It reads the whole file when it is made, and raises `InputError` if anything in it is wrong."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.checksum = ""
        self._path, self._file = path, file
        self.header = self._read_header()
        for _ in self.frames():
            pass

    def frames(self) -> Iterator[LogEntries]:
        """Those after the header, read again from the disk. It ends without an error only if the checksum holds."""
        count, reached = self._read_header().cut.partition_count, (0, 0, -1)
        while frame := self._frame(LogEntries):
            offsets = list(frame.offsets)
            is_whole = len(offsets) == len(frame.keys) == len(frame.values) > 0 and offsets == sorted(set(offsets))
            if not is_whole or frame.topic not in TOPIC_ORDER or frame.number >= count:
                raise self._damage("a frame is not part of a log")
            place = TOPIC_ORDER.index(frame.topic), frame.number
            if (*place, offsets[0]) <= reached:
                raise self._damage("its frames are out of order")
            reached = *place, offsets[-1]
            yield frame
        checksum = self._hash.hexdigest()
        if self._read(self._hash.digest_size).hex() != checksum or self.checksum not in ("", checksum):
            raise self._damage("its checksum is wrong")
        if self._file.read(1):
            raise self._damage("something follows its end")
        self.checksum = checksum

    def _read_header(self) -> BackupHeader:
        self._file.seek(0)
        if not (mark := self._file.read(len(MARK))) or not MARK.startswith(mark):
            what = "is not a file that `rentier backup` wrote" if mark else "is empty"
            raise InputError(f"{self._path} {what}, so nothing can be restored from it.")
        self._hash = sha256(mark)
        if (version := int.from_bytes(self._read(4))) > VERSION:
            raise InputError(
                f"The backup {self._path} has version {version}, and this rentier reads version {VERSION}; "
                "restore it with a newer rentier."
            )
        if not version or not (header := self._frame(BackupHeader)) or not _is_sound(header, version):
            raise self._damage("its header is not that of a log")
        return header

    def _frame(self, kind: type[_M]) -> _M | None:
        """None at the end."""
        at, prefix = self._file.tell(), self._read(8)
        if prefix != _length_bytes(length := int.from_bytes(prefix[:4])) or length > MOST_FRAME_BYTES:
            raise self._damage(f"the length at byte {at:,} is altered")
        if not length:
            return None
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(self._read(length), MOST_FRAME_BYTES)
            if unpacker.eof:
                return kind.FromString(data)
        except (zlib.error, DecodeError):
            pass
        raise self._damage(f"the frame at byte {at:,} is altered")

    def _read(self, length: int) -> bytes:
        if len(data := self._file.read(length)) < length:
            raise InputError(f"The backup {self._path} is cut short; copy it again, or use another backup.")
        self._hash.update(data)
        return data

    def _damage(self, what: str) -> InputError:
        return InputError(f"The backup {self._path} is damaged ({what}); copy it again, or use another backup.")


def _length_bytes(length: int) -> bytes:
    """With a checksum of its own, so that an altered length is not taken for a file that is cut short."""
    return length.to_bytes(4) + zlib.crc32(length.to_bytes(4)).to_bytes(4)


def _is_sound(header: BackupHeader, version: int) -> bool:
    topics = [topic for topic in TOPICS if topic != LADDERS or version > _VERSION_WITHOUT_LADDERS]
    count, names = header.cut.partition_count, [key.name for key in header.host_keys]
    listed = {Partition(each.topic, each.number) for each in header.cut.partitions}
    return (
        0 < count <= _MOST_PARTITIONS
        and listed == {Partition(topic, number) for topic in topics for number in range(count)}
        and all(name.endswith(".pem") and name == Path(name).name and "\0" not in name for name in names)
    )
