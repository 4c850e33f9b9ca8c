"""Remembers every action that a game has accepted, in a few bytes each, so that a repeat gets its first outcome."""

from functools import lru_cache

from rentier.records.codec import command_message
from rentier.rules.commands import Answer, Bid, CloseAuction, Command, Pass
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.receipt_pb2 import Claim

# An entry is _START, the seat and the id, _PART, a claim, and perhaps _PART and a refusal code. All but the two marks
# is UTF-8, which never has these bytes, so no id or command can pass for the start of an entry.
_START, _PART = b"\xff", b"\xfe"
_ENTRIES_IN_A_BUCKET = 32


class AcceptedActions:
    """A hash table whose buckets are joined entries. A dictionary of tuples takes six times the memory."""

    __slots__ = ("_buckets", "_count")

    def __init__(self) -> None:
        self._buckets = [b""]
        self._count = 0

    def find(self, seat: int, command_id: str) -> tuple[bytes, str] | None:
        """What the action did, as the encoded fields of a Claim, and the code of the refusal that stopped it."""
        key = _key(seat, command_id)
        bucket = self._buckets[self._number_of(key)]
        if (start := bucket.find(key)) < 0:
            return None
        claim, _, code = bucket[start + len(key) : _end_of_entry(bucket, start)].partition(_PART)
        return claim.decode().encode("latin-1"), code.decode()

    def note_record(self, record: GameRecord, command: Command | None, auction_seq: int) -> None:
        """`auction_seq` is the record that opened the latest auction."""
        if command is None:
            self._note_orders_or_refusal(record)
        elif command_id := record.command_id:
            key = _key(record.seat, command_id)
            if key in self._buckets[self._number_of(key)]:
                self._extend(key, _as_text(Claim(then=[command_message(command)])))
            else:
                self._add(key, _first_command(command) + _seq(record.seq))
        elif type(command) is CloseAuction:
            for answer, command_id in zip(command.answers, record.answer_ids, strict=False):
                self.note_answer(answer, command_id, auction_seq)

    def note_answer(self, answer: Answer, command_id: str, auction_seq: int) -> None:
        """A bid or a pass is met twice: when it is taken, and at the auction's close."""
        if command_id and self.find(answer.seat, command_id) is None:
            command = Pass() if answer.amount is None else Bid(answer.amount)
            self._add(_key(answer.seat, command_id), _first_command(command) + _seq(auction_seq))

    def _note_orders_or_refusal(self, record: GameRecord) -> None:
        if (given := record.orders_given).command_id:
            self._add(_key(given.seat, given.command_id), _as_text(Claim(orders=given.orders, command_seq=record.seq)))
        for remark in record.remarks:
            if remark.command_id and self.find(remark.seat, remark.command_id):
                self._extend(_key(remark.seat, remark.command_id), _PART + remark.refusal_code.encode())

    def _number_of(self, key: bytes) -> int:
        return hash(key) % len(self._buckets)

    def _add(self, key: bytes, claim: bytes) -> None:
        self._buckets[self._number_of(key)] += key + claim
        self._count += 1
        if self._count > _ENTRIES_IN_A_BUCKET * len(self._buckets):
            self._double()

    def _extend(self, key: bytes, more: bytes) -> None:
        bucket = self._buckets[number := self._number_of(key)]
        end = _end_of_entry(bucket, bucket.index(key))
        self._buckets[number] = bucket[:end] + more + bucket[end:]

    def _double(self) -> None:
        entries = b"".join(self._buckets).split(_START)[1:]
        self._buckets = [b""] * (2 * len(self._buckets))
        for entry in entries:
            self._buckets[self._number_of(_START + entry[: entry.index(_PART) + 1])] += _START + entry


def _key(seat: int, command_id: str) -> bytes:
    return _START + f"{seat} {command_id}".encode() + _PART


def _end_of_entry(bucket: bytes, start: int) -> int:
    end = bucket.find(_START, start + 1)
    return len(bucket) if end < 0 else end


def _as_text(claim: Claim) -> bytes:
    return claim.SerializeToString().decode("latin-1").encode()


@lru_cache(maxsize=1024, typed=True)
def _first_command(command: Command) -> bytes:
    return _as_text(Claim(command=command_message(command)))


@lru_cache(maxsize=4096)
def _seq(seq: int) -> bytes:
    return _as_text(Claim(command_seq=seq))
