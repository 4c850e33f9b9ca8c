"""Audits one game: chain, seal, dice, rules and ledger."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from rentier.audit.notes import notes_on
from rentier.audit.receipts import Signed, check_receipts
from rentier.audit.reports import Report
from rentier.domain.ledger import Ledger
from rentier.records.chain import Fault, check_chain, is_unsigned_end, parse_or_empty
from rentier.records.dice import VerifiableChance, commitment_to
from rentier.records.replay import Replay, read_records
from rentier.records.restores import renewal_in
from rentier.v1.game_pb2 import GameRecord

NO_SIGNATURE = "it ends the log with no signature, so nothing shows who ended it; only a partial audit accepts that"


@dataclass(frozen=True)
class Requirements:
    """What an audit requires of a log. With no `keys`, any will do."""

    keys: frozenset[bytes] = frozenset()
    partial: bool = False
    receipts: Collection[Signed] = ()

    def check_key(self, host_key: bytes) -> None:
        if self.keys and host_key not in self.keys:
            raise Fault(0, f"it names the host key {host_key.hex()}, which is not one that was given")


def audit_entries(source: Iterable[bytes], name: str, required: Requirements | None = None) -> Report:
    """`name` stands in for the game's id if the log is too damaged to give one."""
    return examine(source, name, required or Requirements())[0]


def examine(source: Iterable[bytes], name: str, required: Requirements) -> tuple[Report, list[GameRecord]]:
    """Gives the records too, if they pass."""
    entries: list[bytes] = []
    try:
        records, sealed = read_records(collect(source, entries))
        required.check_key(records[0].opening.host_key)
        unsigned = is_unsigned_end(entries[-1])
        _check(records, _chance_for(records, sealed, unsigned, required.partial))
        receipts = check_receipts(required.receipts, entries, records)
    except Fault as fault:
        return Report(game_id=first_record(entries).game_id or name, seq=fault.seq, reason=fault.reason), []
    notes = list(notes_on(records, sealed, unsigned))
    if receipts < len(required.receipts):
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
    return parse_or_empty(GameRecord, entries[0] if entries else b"")


def _chance_for(records: Sequence[GameRecord], sealed: bool, unsigned: bool, partial: bool) -> VerifiableChance | None:
    """Checks how the log ends. Returns None if it does not give the dice secret."""
    opening, last = records[0].opening, records[-1]
    if not (sealed or partial):
        missing = "it is missing: the log has no seal, so it was cut off or the game is still in play"
        raise Fault(len(records), NO_SIGNATURE if unsigned else missing)
    if unsigned and (last.closing.dice_secret or not last.closing.halt_reason):
        raise Fault(len(records), "it is an unsigned end, which can only follow a halt with no dice secret")
    if sealed and not last.HasField("closing"):
        raise Fault(last.seq, "the log is sealed before the game's end")
    if unsigned or not last.HasField("closing"):
        return None
    if commitment_to(last.closing.dice_secret) != opening.dice_commitment:
        raise Fault(last.seq, "the dice secret is not the one that the first record commits to")
    renewals = [renewal.dice_commitment for renewal in map(renewal_in, records) if renewal]
    if list(map(commitment_to, last.closing.renewed_secrets)) != renewals:
        raise Fault(last.seq, "the renewed dice secrets are not those that its restores commit to")
    return VerifiableChance(last.closing.dice_secret, opening.seats)


def _check(records: Sequence[GameRecord], chance: VerifiableChance | None) -> None:
    replay, ledger = Replay(records[0].opening, chance), Ledger(records[0].opening)
    renewed_secrets = iter(records[-1].closing.renewed_secrets)
    for record in records:
        replay.apply(record)
        if chance and renewal_in(record):
            chance.renew(next(renewed_secrets))
        ledger.post(record)
        if ledger.discrepancy:
            raise Fault(record.seq, f"the books do not balance: {ledger.discrepancy[1]}")
