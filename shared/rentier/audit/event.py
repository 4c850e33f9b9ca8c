"""What the audits of a tournament and of a ladder share: checking the event's own log before its games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, tee
from typing import Any, Generic, Protocol, TypeVar

from rentier.audit.game import Requirements
from rentier.audit.history import History
from rentier.audit.jobs import readable
from rentier.audit.receipts import Receipts
from rentier.audit.reports import Report, TournamentReport
from rentier.records.chain import Fault, is_unsigned_end, linked, parse
from rentier.v1.chain_pb2 import Link
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord


class _TakesRecords(Protocol):
    def take(self, record: Any) -> None: ...


_Record = TypeVar("_Record", TournamentRecord, LadderRecord)
_Verifier = TypeVar("_Verifier", bound=_TakesRecords)
_Report = TypeVar("_Report", bound=TournamentReport)


class EventAudit(ABC, Generic[_Verifier]):
    """`keep` is given the history of each log that passes, for comparing it with others."""

    def __init__(
        self,
        name: str,
        required: Requirements,
        receipts: Receipts | None = None,
        keep: Callable[[History], None] | None = None,
    ) -> None:
        self._id, self._required, self._receipts, self._keep = name, required, receipts, keep
        self.verifier: _Verifier | None = None  # only if the event's own log passes
        self._faults: list[Fault] = []
        self._games: list[Report] = []
        self._seen: set[str] = set()
        self._final_hash, self._unsigned = b"", False

    @abstractmethod
    def _check_the_end(self, verifier: _Verifier) -> None: ...

    def _check_own_log(
        self,
        stream: Iterable[bytes],
        kind: type[_Record],
        begin: Callable[[_Record], _Verifier],
        history_of: Callable[[list[bytes]], History],
    ) -> None:
        own = readable(stream)
        own, again = tee(own) if self._keep else (own, own)
        try:
            verifier = self._read(own, kind, begin)
            self._check_the_end(verifier)
            self.verifier = verifier
            if self._keep:
                self._keep(history_of(list(again)))
        except Fault as fault:
            self._faults.append(fault)

    def _read(self, own: Iterator[bytes], kind: type[_Record], begin: Callable[[_Record], _Verifier]) -> _Verifier:
        opening, entries = own_entries(own, kind)
        self._id = (opening.ladder_id if isinstance(opening, LadderRecord) else opening.tournament_id) or self._id
        try:
            self._required.check_key(opening.opening.host_key)
            verifier = begin(opening)
            for seq, (entry, sealed) in enumerate(entries, start=1):
                self._unsigned = is_unsigned_end(entry)
                if sealed:
                    self._final_hash = parse(Link, seq, entry).previous_hash
                elif not self._unsigned:
                    verifier.take(parse(kind, seq, entry))
        except Fault:
            for _ in entries:  # an altered record also breaks the chain, which is the truer reason
                pass
            raise
        return verifier

    def _with_the_first_fault(self, report: _Report) -> _Report:
        first = min(self._faults, key=lambda fault: fault.seq, default=None)
        return replace(report, seq=first.seq, reason=first.reason) if first else report


def own_entries(own: Iterator[bytes], kind: type[_Record]) -> tuple[_Record, Iterator[tuple[bytes, bool]]]:
    """An event's first record, and the rest as `linked` gives them."""
    if (first := next(own, None)) is None:
        raise Fault(0, "the log holds no records")
    opening = parse(kind, 0, first)
    entries = linked(chain([first], own), opening.opening.host_key)
    next(entries)
    return opening, entries
