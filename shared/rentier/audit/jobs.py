"""Packs one game's audit as a job that another process can do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Self

from rentier.audit.game import Requirements, examine, first_record
from rentier.audit.history import History, of_a_game
from rentier.audit.receipts import Receipts
from rentier.audit.reports import Report
from rentier.errors import DamagedLogError
from rentier.records.chain import Fault, is_unsigned_end
from rentier.records.restores import renewal_in
from rentier.v1.game_pb2 import CAUSE_NO_SHOW, CAUSE_REMOVED, GameOpening
from rentier.v1.tournament_pb2 import TableDecided


@dataclass(frozen=True)
class GameVerdict:
    """Only a game that passes has the rest. `result` is what the bank would certify, and is encoded, like `opening`."""

    report: Report
    opening: bytes = b""
    result: bytes = b""
    removals: dict[str, int] = field(default_factory=dict)  # by player: the record
    fines: tuple[tuple[str, int], ...] = ()  # each player, and the record
    unsigned: bool = False
    history: History | None = None  # only if it is to be compared with other logs
    renewals: tuple[tuple[int, int, bytes], ...] = ()  # of its dice: each record, its restore's time, its commitment

    def read(self) -> tuple[GameOpening, TableDecided]:
        return GameOpening.FromString(self.opening), TableDecided.FromString(self.result)


@dataclass(frozen=True)
class AuditJob:
    """`read_error` is why no more entries could be read."""

    name: str
    entries: list[bytes]
    read_error: str
    required: Requirements
    compared: bool = False

    @classmethod
    def of(
        cls,
        source: Iterable[bytes],
        name: str,
        required: Requirements,
        receipts: Receipts | None,
        compared: bool = False,
    ) -> Self:
        entries, read_error = [], ""
        try:
            for entry in readable(source):
                entries.append(entry)
        except Fault as fault:
            read_error = fault.reason
        signed = receipts.by_game.get(first_record(entries).game_id, ()) if receipts else ()
        return cls(name, entries, read_error, replace(required, receipts=signed), compared)

    def judge(self) -> GameVerdict:
        report, records = examine(self._again(), self.name, self.required)
        if not records:
            return GameVerdict(report)
        opening, last = records[0].opening, records[-1]
        ids = [seat.player_id for seat in opening.seats]
        lapses = [(record, lapse) for record in records for lapse in record.lapses if lapse.seat in range(len(ids))]
        absent = {lapse.seat for _, lapse in lapses if lapse.cause in (CAUSE_NO_SHOW, CAUSE_REMOVED)}
        result = TableDecided(game_id=report.game_id, final_hash=sha256(self.entries[last.seq]).digest())
        for ended in (event.game_ended for event in last.events if event.HasField("game_ended")):
            result.ranking.extend(ids[seat] for seat in ended.ranking)
            result.worth.extend(ended.worth)
            result.absent.extend(ids[seat] for seat in ended.ranking if seat in absent)
        removals = {ids[lapse.seat]: record.seq for record, lapse in lapses if lapse.cause == CAUSE_REMOVED}
        fines = tuple((ids[each.command.fine.seat], each.seq) for each in records if each.command.HasField("fine"))
        unsigned, history = is_unsigned_end(self.entries[-1]), of_a_game(self.entries) if self.compared else None
        renewals = tuple((each.seq, it.time_ms, it.dice_commitment) for each in records if (it := renewal_in(each)))
        encoded = opening.SerializeToString(), result.SerializeToString()
        return GameVerdict(report, *encoded, removals, fines, unsigned, history, renewals)

    def _again(self) -> Iterator[bytes]:
        yield from self.entries
        if self.read_error:
            raise Fault(len(self.entries), self.read_error)


def readable(source: Iterable[bytes]) -> Iterator[bytes]:
    """Damage to a store is a fault of the log that it cuts short."""
    count = 0
    try:
        for entry in source:
            yield entry
            count += 1
    except DamagedLogError as damage:
        raise Fault(count, f"it, or a later one, cannot be read: {damage}") from None
