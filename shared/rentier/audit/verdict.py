"""The whole audit of one game: chain, seal, dice, rules and books."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from google.protobuf.message import DecodeError

from rentier.audit.receipts import Signed, check_receipts
from rentier.audit.replay import Replay, read_records
from rentier.audit.reports import Report
from rentier.books import Ledger
from rentier.records.chain import Fault, check_chain
from rentier.records.codec import read_edition, read_options
from rentier.records.dice import VerifiableChance, commitment_to
from rentier.rules import SetupError
from rentier.rules.edition_file import is_packaged
from rentier.rules.presets import hosted_preset
from rentier.story import counted
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameOpening, GameRecord


@dataclass(frozen=True)
class Demands:
    """What a log is held to. With no `keys`, any will do."""

    keys: frozenset[bytes] = frozenset()
    partial: bool = False
    receipts: Collection[Signed] = ()

    def check_key(self, host_key: bytes) -> None:
        if self.keys and host_key not in self.keys:
            raise Fault(0, f"it names the host key {host_key.hex()}, which is not one that was given")


def audit_entries(source: Iterable[bytes], name: str, demands: Demands | None = None) -> Report:
    """`name` stands in for the game's id if the log is too damaged to give one."""
    return examine(source, name, demands or Demands())[0]


def examine(source: Iterable[bytes], name: str, demands: Demands) -> tuple[Report, list[GameRecord]]:
    """Gives the records too, if they pass."""
    entries: list[bytes] = []
    try:
        records, sealed = read_records(collect(source, entries))
        demands.check_key(records[0].opening.host_key)
        _check(records, sealed, demands.partial)
        receipts = check_receipts(demands.receipts, entries, records)
    except Fault as fault:
        return Report(game_id=first_record(entries).game_id or name, seq=fault.seq, reason=fault.reason), []
    notes = list(_notes(records, sealed))
    if receipts < len(demands.receipts):
        notes.append("Some receipts were not checked: the log ends before their move, or in the auction of their bid.")
    report = Report(
        game_id=records[0].game_id,
        records=len(records),
        host_key=records[0].opening.host_key.hex(),
        notes=tuple(notes),
        finished=sealed,
        receipts=receipts,
    )
    return report, records


def collect(source: Iterable[bytes], entries: list[bytes]) -> list[bytes]:
    try:
        for entry in source:
            entries.append(entry)
    except Fault:
        # A wrong length throws every later one off, so the first fault may lie in what was read before.
        check_chain(entries, first_record(entries).opening.host_key)
        raise
    return entries


def first_record(entries: Sequence[bytes]) -> GameRecord:
    try:
        return GameRecord.FromString(entries[0] if entries else b"")
    except DecodeError:
        return GameRecord()


def _check(records: Sequence[GameRecord], sealed: bool, partial: bool) -> None:
    opening, last, chance = records[0].opening, records[-1], None
    if not (sealed or partial):
        raise Fault(len(records), "it is missing: the log has no seal, so it was cut off or the game is still in play")
    if last.HasField("closing"):
        if commitment_to(last.closing.dice_secret) != opening.dice_commitment:
            raise Fault(last.seq, "the dice secret is not the one that the first record commits to")
        chance = VerifiableChance(last.closing.dice_secret, opening.seats)
    elif sealed:
        raise Fault(last.seq, "the log is sealed before the game's end")
    replay = Replay(opening, chance)
    ledger = Ledger(opening)
    for record in records:
        replay.apply(record)
        ledger.post(record)
        if ledger.discrepancy:
            raise Fault(record.seq, f"the books do not balance: {ledger.discrepancy[1]}")


def _notes(records: Sequence[GameRecord], sealed: bool) -> Iterator[str]:
    opening = records[0].opening
    if not sealed:
        yield "The game is unfinished: its dice are unchecked, and no seal shows that the host wrote this."
    if reason := records[-1].closing.halt_reason:
        yield f"The game was halted without a result: {reason}"
    yield from _departures(opening)
    if opening.seeded:
        yield "The dice come from a seed, so whoever chose the seed could choose the dice."
    elif not any(seat.nonce and seat.control == game_pb2.CONTROL_OUTSIDE for seat in opening.seats):
        yield "Only the host's own bots gave nonces, so the host could have chosen the dice before the game began."
    if fines := sum(record.command.HasField("fine") for record in records):
        yield f"The host gave {counted(fines, 'fine')}."
    causes = {lapse.cause for record in records for lapse in record.lapses}
    if causes & {game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED}:
        yield "The host resigned for a player who never came, or who was taken out of the tournament."
    if causes - {game_pb2.CAUSE_NO_SHOW, game_pb2.CAUSE_REMOVED}:
        yield "Some moves are defaults, played for a seat that gave no usable answer."


def _departures(opening: GameOpening) -> Iterator[str]:
    """A log brings its own board and options. A reader would take them for the usual ones of the same name."""
    edition = read_edition(opening.edition)
    if not is_packaged(edition):
        yield f"The edition {edition.name!r} in the log is not one that comes with this rentier; check its figures."
    try:
        usual = asdict(hosted_preset(opening.rules, edition))
    except SetupError:
        usual = {}
    options = asdict(read_options(opening.options))
    if changed := [f"{key} = {str(value).lower()}" for key, value in options.items() if usual.get(key) != value]:
        yield f"The options differ from the preset {opening.rules!r}: {', '.join(changed)}."
