"""Finds forks: two different logs under one id and key, each of which passes by itself."""

import os
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from rentier.audit.history import History
from rentier.records.chain import Fault

STORED = ""
"""The source of what comes from a data folder or a server. That of a file is its name."""


class _Copy(NamedTuple):
    source: str
    summary: History  # with only its first hash, and no play
    length: int
    offset: int


class Forks:
    """Give `add` every log, and then call `find`. Each log's hashes wait on disk, as few are ever compared."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._copies: list[_Copy] = []
        self._faults: dict[tuple[str, str], Fault] = {}
        self.reruns: dict[str, None] = {}  # the seeded tournaments that were played more than once, and alike

    def add(self, source: str, history: History) -> None:
        summary = replace(history, hashes=history.hashes[:1], play=frozenset())
        self._copies.append(_Copy(source, summary, len(history.hashes), self._spool.seek(0, os.SEEK_END)))
        pickle.dump(history, self._spool)

    def tournaments_in_files(self) -> list[str]:
        return list(dict.fromkeys(copy.summary.tournament_id for copy in self._copies if copy.source != STORED))

    def find(self) -> dict[tuple[str, str], Fault]:
        """The faults, by source and id. Anybody can write an unsealed log, so none counts against a sealed one."""
        self._copies.sort(key=lambda copy: (not copy.summary.sealed, copy.summary.seated is None, -copy.length))
        for copies in _grouped(self._copies, "id", "host_key"):
            runs = list(_grouped(copies, "hashes"))
            for run in runs:
                self._compare(run)
            self._compare([run[0] for run in runs])
        for copies in _grouped(self._copies, "tournament_id", "host_key"):
            self._compare_terms(copies)
            self._compare_seatings(copies)
        return self._faults

    def _compare(self, copies: list[_Copy]) -> None:
        """Holds each to the first, which is sealed if any is, and otherwise the longest."""
        if not copies[1:]:
            return
        best = self._load(copies[0])
        for copy in copies[1:]:
            other = self._load(copy)
            pairs = enumerate(zip(best.hashes, other.hashes, strict=False))
            seq = next((seq for seq, (one, another) in pairs if one != another), None)
            if seq == 0 and best.seeded and other.seeded:
                if _is_a_beginning_of(other, best) or _is_a_beginning_of(best, other):
                    self.reruns[best.tournament_id] = None
                else:
                    self._fail_both(copies[0], copy, 0, "differs from this record on, and not only in its times")
            elif seq is not None:
                why = ", where one says that it was restored from a backup" * (seq in best.restores | other.restores)
                self._fail_both(copies[0], copy, seq, f"differs from this record on{why}")

    def _compare_terms(self, copies: list[_Copy]) -> None:
        for copy in copies[1:]:
            best, other = copies[0].summary, copy.summary
            if best.terms_hash != other.terms_hash and not (best.seeded and other.seeded):
                self._fail_both(
                    copies[0], copy, 0, f"goes back to another first record of tournament {best.tournament_id}"
                )

    def _compare_seatings(self, copies: list[_Copy]) -> None:
        whole = copies[0].summary
        if not whole.sealed or whole.seated is None:
            return
        for copy in copies:
            if copy.summary.seated is None and copy.summary.id not in whole.seated:
                self._fail(copy, copies[0], 0, "holds its whole tournament, which never seated it")
                self._fail(
                    copies[0], copy, copies[0].length - 1, f"holds a game {copy.summary.id} that it never seated"
                )

    def _fail_both(self, one: _Copy, other: _Copy, seq: int, how: str) -> None:
        self._fail(one, other, seq, how)
        self._fail(other, one, seq, how)

    def _fail(self, copy: _Copy, rival: _Copy, seq: int, how: str) -> None:
        where = rival.source or "the stored log"
        if copy.summary.sealed and rival.summary.sealed:
            reason = f"the host key has sealed two histories under one id: {where} {how}"
        elif not copy.summary.sealed:
            reason = f"there are two histories under one id and key, and this one has no seal: {where} {how}"
        else:
            return
        self._faults.setdefault((copy.source, copy.summary.id), Fault(seq, reason))

    def _load(self, copy: _Copy) -> History:
        self._spool.seek(copy.offset)
        history: History = pickle.load(self._spool)
        return history


def _is_a_beginning_of(part: History, whole: History) -> bool:
    return part.play == whole.play or (not part.sealed and part.play < whole.play)


def _grouped(copies: Iterable[_Copy], *fields: str) -> Iterable[list[_Copy]]:
    groups = defaultdict(list)
    for copy in copies:
        groups[tuple(getattr(copy.summary, field) for field in fields)].append(copy)
    return groups.values()


@contextmanager
def comparing() -> Iterator[Forks]:
    with TemporaryFile() as spool:
        yield Forks(spool)
