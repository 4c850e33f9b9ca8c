"""Reads the receipts that players kept, and checks a game's log against them."""

import base64
import binascii
import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from rentier.domain.tournament.wording import time_in_words
from rentier.errors import InputError
from rentier.records.chain import Fault
from rentier.records.ids import event_of
from rentier.records.receipts import names_an_action, read_receipt
from rentier.records.restores import backup_time_of
from rentier.text.words import counted
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, GameOpening, GameRecord, OrdersGiven
from rentier.v1.receipt_pb2 import Claim

ENDING = ".receipts"
MOST_LINE_BYTES = 1 << 21
LOST = "which loses whatever was played after the backup"

Signed = tuple[bytes, bytes]
"""A host's key, and an encoded claim that it has signed."""


class Receipts:
    """The receipts in some files and folders. `warnings` has a sentence for each file with unusable lines.

    If the host's `keys` are known, a receipt that another key has signed is unusable.
    """

    def __init__(self, paths: Iterable[str | os.PathLike[str]], keys: Collection[bytes] = ()) -> None:
        self._keys = keys
        self.by_game: dict[str, set[Signed]] = defaultdict(set)
        self.warnings: list[str] = []
        for path in map(Path, paths):
            if not path.exists():
                raise InputError(f"There is no file or folder {path} of receipts.")
            found = sum(map(self._read, sorted(path.rglob(f"*{ENDING}")) if path.is_dir() else [path]))
            if not found:
                raise InputError(f"{path} holds no receipt that the host has signed.")

    def of_event(self, event_id: str) -> "Receipts":
        part = Receipts((), self._keys)
        part.by_game.update({game: each for game, each in self.by_game.items() if event_of(game) == event_id})
        return part

    def _read(self, path: Path) -> int:
        good, bad = 0, []
        with path.open("rb") as file:
            for number, line in enumerate(_lines(file, path), start=1):
                if (signed := read_receipt(_decoded(line))) and signed[0] in (self._keys or [signed[0]]):
                    self.by_game[signed[1].game_id].add((signed[0], signed[1].SerializeToString()))
                    good += 1
                elif line:
                    bad.append(number)
        if bad:
            what = "is no receipt that the host has signed, and proves nothing"
            self.warnings.append(f"Line {bad[0]} of {path} {what}; {counted(len(bad), 'line')} passed over.")
        return good


def _lines(file: BinaryIO, path: Path) -> Iterator[bytes]:
    number = 0
    while line := file.readline(MOST_LINE_BYTES):
        number += 1
        if number == 1 and not line[:1].isascii():
            raise InputError(f"Line 1 of {path} is not plain base64; save the file as UTF-8 without a byte-order mark.")
        if len(line) == MOST_LINE_BYTES:
            raise InputError(f"Line {number} of {path} is over {MOST_LINE_BYTES >> 20} MiB, so it is no receipt.")
        yield line.strip()


def _decoded(line: bytes) -> bytes:
    try:
        return base64.b64decode(line, validate=True)
    except binascii.Error:
        return b""


def check_receipts(signed: Iterable[Signed], entries: Sequence[bytes], records: Sequence[GameRecord]) -> int:
    """Raises a `Fault` at the first receipt that the log contradicts, and returns how many it confirms.

    It cannot confirm one that is newer than this copy of the log, or a bid in an auction that has not closed.
    A restore explains a fault and does not excuse it, since a host can claim one whenever it likes.
    """
    try:
        return _confirmed(signed, entries, records)
    except Fault as fault:
        raise Fault(fault.seq, fault.reason + _restore_before(fault.seq, records)) from None


def _restore_before(seq: int, records: Sequence[GameRecord]) -> str:
    """A clause to add to a fault's reason, or nothing."""
    for record in reversed(records[: seq + 1]):
        if (backup_ms := backup_time_of(record)) is not None:
            when = time_in_words(backup_ms)
            return f"; record {record.seq} says that the game was restored from a backup of {when}, {LOST}"
    if records[0].opening.table.after_restore:
        return f"; its opening says that its event had been restored from a backup, {LOST}"
    return ""


def _confirmed(signed: Iterable[Signed], entries: Sequence[bytes], records: Sequence[GameRecord]) -> int:
    claims, host_key, confirmed = [], records[0].opening.host_key, 0
    for key, encoded in signed:
        if key != host_key:
            raise Fault(0, f"it names the host key {host_key.hex()}, but a receipt for this game is by {key.hex()}")
        claims.append(Claim.FromString(encoded))
    is_sealed = len(entries) > len(records)
    claims = [claim for claim in claims if is_sealed or claim.seq < len(records)]
    for claim in sorted(claims, key=lambda claim: (claim.seq, not names_an_action(claim), claim.command_seq)):
        if claim.HasField("orders"):
            _check_orders(claim, records)
        confirmed += not claim.HasField("command") or _holds_the_move(claim, records)
        if claim.seq >= len(records):
            raise Fault(len(records) - 1, f"the game ends here, but the host signed a receipt at record {claim.seq}")
        if sha256(entries[claim.seq]).digest() != claim.hash:
            raise Fault(claim.seq, "it, or one before it, was rewritten after the host signed a receipt for it")
    return confirmed


def _holds_the_move(claim: Claim, records: Sequence[GameRecord]) -> bool:
    """False for a bid in the auction that the log ends in."""
    record = records[min(claim.command_seq, len(records) - 1)]
    logged = record.command if (record.seat, record.command_id) == (claim.seat, claim.command_id) else None
    if claim.command.WhichOneof("kind") in ("bid", "pass") and record.waiting.kind == DECISION_KIND_AUCTION:
        closes = (later for later in records[record.seq + 1 :] if later.command.HasField("close_auction"))
        if (close := next(closes, None)) is None:
            return False
        record, logged = close, _answer_in(close, claim)
    _compare(claim, claim.command, logged, record.seq, records[0].opening)
    later = (records[seq] for seq in range(record.seq + 1, min(claim.seq + 1, len(records))))
    own = (each for each in later if (each.seat, each.command_id) == (claim.seat, claim.command_id))
    for command in claim.then:
        found = next(own, None)
        _compare(claim, command, found.command if found else None, (found or record).seq, records[0].opening)
    return True


def _compare(claim: Claim, signed: Command, logged: Command | None, seq: int, opening: GameOpening) -> None:
    if logged != signed:
        fate = "which the log has dropped" if logged is None else f"where the log has {_in_words(logged)}"
        raise Fault(seq, f"the host signed a receipt for {_in_words(signed)} from {_giver(claim, opening)}, {fate}")


def _check_orders(claim: Claim, records: Sequence[GameRecord]) -> None:
    record = records[min(claim.command_seq, len(records) - 1)]
    if record.orders_given != OrdersGiven(seat=claim.seat, command_id=claim.command_id, orders=claim.orders):
        who = _giver(claim, records[0].opening)
        raise Fault(record.seq, f"the host signed a receipt for standing orders from {who}, which the log lacks")


def _giver(claim: Claim, opening: GameOpening) -> str:
    return opening.seats[claim.seat].name if 0 <= claim.seat < len(opening.seats) else f"seat {claim.seat}"


def _answer_in(close: GameRecord, claim: Claim) -> Command | None:
    for answer, command_id in zip(close.command.close_auction.answers, close.answer_ids, strict=False):
        if (answer.seat, command_id) == (claim.seat, claim.command_id):
            fields = {"bid": {"amount": answer.amount}} if answer.HasField("amount") else {"pass": {}}
            return Command(**fields)
    return None


def _in_words(command: Command) -> str:
    kind = command.WhichOneof("kind") or "nothing"
    figures = " ".join(str(getattr(command, kind, "")).split())
    return f"[{kind} {figures}]" if figures else f"[{kind}]"
