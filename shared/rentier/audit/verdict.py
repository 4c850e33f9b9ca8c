"""The whole audit of one game: chain, seal, dice, rules and books."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from google.protobuf.message import DecodeError

from rentier.audit.replay import Replay, read_records
from rentier.books import Ledger
from rentier.records.chain import Fault, check_chain
from rentier.records.codec import read_edition, read_options
from rentier.records.dice import VerifiableChance, commitment_to
from rentier.records.logfile import unpack
from rentier.rules import SetupError, load_edition
from rentier.rules.options import hosted_preset
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameOpening, GameRecord


@dataclass(frozen=True, kw_only=True)
class Report:
    """What an audit found. `seq` and `reason` name the first fault, and are None if there is none.

    A log that passes was sealed by the holder of `host_key`. Who that is, the log cannot say.
    """

    game_id: str
    seq: int | None = None
    reason: str | None = None
    records: int = 0
    host_key: str = ""
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.reason is None


def audit_file(path: str | os.PathLike[str]) -> Report:
    """Audits an exported game. Raises `OSError` if the file cannot be read."""
    with Path(path).open("rb") as file:
        return audit_entries(unpack(file), os.fspath(path))


def audit_entries(source: Iterable[bytes], name: str) -> Report:
    """`name` stands in for the game's id if the log is too damaged to give one."""
    entries: list[bytes] = []
    try:
        records = _check(collect(source, entries))
    except Fault as fault:
        return Report(game_id=_first_record(entries).game_id or name, seq=fault.seq, reason=fault.reason)
    key = records[0].opening.host_key.hex()
    return Report(game_id=records[0].game_id, records=len(records), host_key=key, notes=tuple(_notes(records)))


def collect(source: Iterable[bytes], entries: list[bytes]) -> list[bytes]:
    try:
        for entry in source:
            entries.append(entry)
    except Fault:
        # A wrong length throws every later one off, so the first fault may lie in what was read before.
        check_chain(entries, _first_record(entries).opening.host_key)
        raise
    return entries


def _first_record(entries: Sequence[bytes]) -> GameRecord:
    try:
        return GameRecord.FromString(entries[0] if entries else b"")
    except DecodeError:
        return GameRecord()


def _check(entries: Sequence[bytes]) -> list[GameRecord]:
    records, sealed = read_records(entries)
    if not sealed:
        raise Fault(len(entries), "it is missing: the log has no seal, so it was cut off or the game is still in play")
    opening, last = records[0].opening, records[-1]
    if not last.HasField("closing"):
        raise Fault(last.seq, "the log is sealed before the game's end")
    if commitment_to(last.closing.dice_secret) != opening.dice_commitment:
        raise Fault(last.seq, "the dice secret is not the one that the first record commits to")
    replay = Replay(opening, VerifiableChance(last.closing.dice_secret, opening.seats))
    ledger = Ledger(opening)
    for record in records:
        replay.apply(record)
        ledger.post(record)
        if ledger.discrepancy:
            raise Fault(record.seq, f"the books do not balance: {ledger.discrepancy[1]}")
    return records


def _notes(records: Sequence[GameRecord]) -> Iterator[str]:
    opening = records[0].opening
    if reason := records[-1].closing.halt_reason:
        yield f"The game was halted without a result: {reason}"
    yield from _departures(opening)
    if opening.seeded:
        yield "The dice come from a seed, so whoever chose the seed could choose the dice."
    elif not any(seat.nonce and seat.control == game_pb2.CONTROL_OUTSIDE for seat in opening.seats):
        yield "Only the host's own bots gave nonces, so the host could have chosen the dice before the game began."
    causes = {lapse.cause for record in records for lapse in record.lapses}
    if causes & {game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED}:
        yield "The host resigned for a player who never came, or who was taken out of the tournament."
    if causes - {game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED}:
        yield "Some moves are defaults, played for a seat that gave no usable answer."


def _departures(opening: GameOpening) -> Iterator[str]:
    """A log brings its own board and options. A reader would take them for the usual ones of the same name."""
    edition = read_edition(opening.edition)
    try:
        is_usual = edition == load_edition(edition.name)
    except SetupError:
        is_usual = False
    if not is_usual:
        yield f"The edition {edition.name!r} in the log is not one that comes with this rentier; check its figures."
    try:
        usual = asdict(hosted_preset(opening.rules, edition))
    except SetupError:
        usual = {}
    options = asdict(read_options(opening.options))
    if changed := [f"{key} = {value}" for key, value in options.items() if usual.get(key) != value]:
        yield f"The options differ from the preset {opening.rules!r}: {', '.join(changed)}."
