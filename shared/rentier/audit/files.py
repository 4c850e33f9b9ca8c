"""Audits exported files: the public `audit_file`, `audit_tournament` and `audit_ladder`."""

import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from rentier.audit.game import Requirements
from rentier.audit.jobs import AuditJob
from rentier.audit.ladder import LadderAudit
from rentier.audit.receipts import Receipts
from rentier.audit.reports import LadderReport, Report, TournamentReport
from rentier.audit.tournament import TournamentAudit
from rentier.errors import InputError
from rentier.records.logfile import LogFile, unpack

_Path = str | os.PathLike[str]
_OTHER_FILE = "the file does not start as the log of a rentier {} does"


def audit_file(
    path: _Path, *, key: str | Iterable[str] = (), partial: bool = False, receipts: _Path | None = None
) -> Report:
    """Audits an exported game. Raises `OSError` if the file cannot be read.

    `key` is the host's public key in hex, or several that will do. `partial` accepts a game that is still in play.
    `receipts` is a file or a folder of them.
    """
    required, kept = _demands(key, partial, receipts)
    with Path(path).open("rb") as file:
        return AuditJob.of(unpack(file), os.fspath(path), required, kept).judge().report


def audit_tournament(
    path: _Path, *, key: str | Iterable[str] = (), partial: bool = False, receipts: _Path | None = None, jobs: int = 1
) -> TournamentReport:
    """As `audit_file`, for an exported tournament. More `jobs` start processes, which import your main module."""
    audit = TournamentAudit(os.fspath(path), *_demands(key, partial, receipts))
    with Path(path).open("rb") as file:
        if (log := LogFile(file)).holds_a_tournament:
            return audit.run(log.streams(), jobs)
    return TournamentReport(tournament_id=os.fspath(path), seq=0, reason=_OTHER_FILE.format("tournament"))


def audit_ladder(
    path: _Path, *, key: str | Iterable[str] = (), partial: bool = False, receipts: _Path | None = None, jobs: int = 1
) -> LadderReport:
    """As `audit_tournament`, for an exported ladder. `partial` accepts one that is still running."""
    audit = LadderAudit(os.fspath(path), *_demands(key, partial, receipts))
    with Path(path).open("rb") as file:
        if (log := LogFile(file)).holds_a_ladder:
            return audit.run(log.streams(), jobs)
    return LadderReport(tournament_id=os.fspath(path), seq=0, reason=_OTHER_FILE.format("ladder"))


def keys_of(given: str | Iterable[str]) -> frozenset[bytes]:
    keys = [given] if isinstance(given, str) else list(given)
    for key in keys:
        if not re.fullmatch(r"[0-9a-fA-F]{64}", key.strip()):
            raise InputError(f"A host key is 64 hex digits, as `rentier keys` prints it, and {key[:80]!r} is not.")
    return frozenset(bytes.fromhex(key.strip()) for key in keys)


def _demands(key: str | Iterable[str], partial: bool, path: _Path | None) -> tuple[Requirements, Receipts | None]:
    required = Requirements(keys_of(key), partial)
    receipts = None if path is None else Receipts([path], required.keys)
    for sentence in receipts.warnings if receipts else ():
        warnings.warn(sentence, stacklevel=3)
    return required, receipts
