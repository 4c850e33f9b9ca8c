"""Checks one game's records against the ledger, and makes its certificate when the game is sealed."""

from functools import lru_cache
from hashlib import sha256
from typing import Final

from rentier.domain.ledger import Ledger
from rentier.records.chain import Fault, check_seal
from rentier.records.packed import PackedOpening
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import CAUSE_NO_SHOW, CAUSE_REMOVED, GameOpening, GameRecord, Seat
from rentier.v1.storage_pb2 import GameColumns

# Between two records, it leaves an empty value in each of these columns, which shows where one ends.
_SEPARATOR: Final = GameColumns(previous_hash=[b""], events=[b""]).SerializeToString()


@lru_cache(maxsize=64)
def _shared_terms(encoded: bytes) -> GameOpening:
    """The part of an opening that the ledger needs. It is the same for most games, so they share one copy in memory."""
    return GameOpening.FromString(encoded)


class GameAccount:
    def __init__(self, first: GameRecord) -> None:
        opening = first.opening
        self._packed = PackedOpening(opening)
        terms = GameOpening(edition=opening.edition, options=opening.options, seats=[Seat()] * len(opening.seats))
        self._ledger = Ledger(_shared_terms(terms.SerializeToString()))
        self._head = b""
        self._refusal = ""
        self._absent: set[int] = set()

    def enter(self, record: GameRecord, stored: bytes) -> None:
        if record.previous_hash != self._head:
            self.refuse(f"record {record.seq} does not hold the hash of the one before it")
        self._head = sha256(stored).digest()
        self._ledger.post(record)
        for lapse in record.lapses:
            if lapse.cause in (CAUSE_NO_SHOW, CAUSE_REMOVED):
                self._absent.add(lapse.seat)
        if record.HasField("closing") and record.closing.halt_reason:
            self.refuse(f"the game was halted: {record.closing.halt_reason}")

    def enter_moves(self, stored: list[bytes]) -> bool:
        """As `enter`, but quicker, for readable records with no lapse or closing. If False, it has entered none."""
        columns = GameColumns.FromString(_SEPARATOR.join(stored))
        seqs: list[int] = columns.seq[:]
        hashes: list[bytes] = columns.previous_hash[:]
        events: list[bytes] = columns.events[:]
        heads = [self._head] + [sha256(each).digest() for each in stored]
        count = len(stored)
        is_regular = len(seqs) == count and len(hashes) == 2 * count - 1 and events.count(b"") == count - 1
        if not is_regular or hashes[::2] != heads[:-1]:
            return False
        self._head = heads[-1]
        self._ledger.post_encoded(seqs, events)
        return True

    @property
    def flaw(self) -> str:
        """Empty while the ledger balances."""
        found = self._ledger.discrepancy
        return "the books do not balance at record {}: {}".format(*found) if found else ""

    def certify(self, seal: GameRecord, stored: bytes) -> Certificate:
        ledger, opening = self._ledger, self._packed.without_edition()
        self.refuse(self.flaw)
        try:
            check_seal(stored, seal.game_id, seal.seq, self._head, opening.host_key)
        except Fault as fault:
            self.refuse(fault.reason)
        if not ledger.ranking:
            self.refuse("the game was sealed without a ranking")
        ranking = [] if self._refusal else ledger.ranking
        return Certificate(
            game_id=seal.game_id,
            table=opening.table,
            final_hash=self._head,
            ranking=[opening.seats[seat].player_id for seat in ranking],
            worth=[ledger.worth(seat) for seat in ranking],
            absent=[opening.seats[seat].player_id for seat in ranking if seat in self._absent],
            refusal=self._refusal,
        )

    def refuse(self, reason: str) -> None:
        self._refusal = self._refusal or reason
