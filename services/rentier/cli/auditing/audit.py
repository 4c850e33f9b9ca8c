"""`rentier audit`: audits the games, tournaments and ladders that are named, and compares their logs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rentier.audit import LadderReport, TournamentReport
from rentier.audit.event import own_entries
from rentier.audit.files import keys_of
from rentier.audit.forks import STORED, Forks, comparing
from rentier.audit.game import Requirements
from rentier.audit.history import History, of_a_ladder, of_a_tournament
from rentier.audit.jobs import AuditJob, readable
from rentier.audit.ladder import LadderAudit
from rentier.audit.log_reader import LogReader
from rentier.audit.receipts import Receipts
from rentier.audit.tournament import TournamentAudit
from rentier.cli.auditing.audit_output import AuditOutput
from rentier.cli.auditing.targets import is_file, log_reader_of, names_a_tournament
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import ForbiddenError, InputError, NotFoundError
from rentier.platform.console import progress_bar, warn
from rentier.platform.process_pool import ProcessPool, every_core
from rentier.records.chain import Fault
from rentier.records.ids import event_of, is_a_ladder
from rentier.records.logfile import LogFile
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord


@dataclass(frozen=True)
class AuditOptions:
    everything: bool
    keys: Sequence[str]
    partial: bool
    receipts: Sequence[Path]
    jobs: int | None


def run(targets: Sequence[str], options: AuditOptions, access: DirectorAccess) -> int:
    if not targets and not options.everything:
        raise InputError("Name the files, games, tournaments or ladders to audit, or give --all.")
    files = {target for target in targets if is_file(target, access)}
    output, reads_a_store = AuditOutput(files), bool(options.everything or set(targets) - files)
    with ExitStack() as stack:
        forks = stack.enter_context(comparing()) if len(files) + reads_a_store > 1 else None
        auditor = _Auditor(options, output, forks, partial(stack.enter_context(progress_bar("games")), "Auditing"))
        log_reader = stack.enter_context(log_reader_of(access)) if reads_a_store else None
        if log_reader and options.everything:
            output.coverage.note_listing(log_reader, access)
        auditor.audit(
            targets, auditor.every_game(log_reader, targets) if log_reader and options.everything else (), log_reader
        )
        if forks:
            _compare(forks, output, log_reader if options.everything else None)
    output.coverage.hidden = list(log_reader.hidden) if log_reader else []
    if options.everything and not (output.games or output.tournaments):
        seen = "" if output.coverage.is_complete else " that the token sees"
        raise InputError(f"No game{seen} has finished yet, so there is nothing to audit.")
    if auditor.receipts and output.ok and not any(report.game_id in auditor.receipts.by_game for report in output):
        raise InputError("None of those receipts is for a game that was audited.")
    output.say(access.as_json, key_given=bool(options.keys))
    return 0 if output.ok else 1


def _compare(forks: Forks, output: AuditOutput, everything: LogReader | None) -> None:
    """--all audits only games, so a stored tournament is fetched here if a file is of the same one."""
    fetched = [id_ for id_ in forks.tournaments_in_files() if id_ and id_ not in output.tournaments]
    faults = dict(_add_stored(forks, fetched, everything) if everything else ()) | forks.find()
    for id_ in (id_ for id_ in fetched if (STORED, id_) in faults):
        output.tournaments[id_] = (LadderReport if is_a_ladder(id_) else TournamentReport)(tournament_id=id_)
    output.fail(faults)
    output.reruns = list(forks.reruns) if output.ok else []


def _add_stored(forks: Forks, ids: Sequence[str], log_reader: LogReader) -> Iterator[tuple[tuple[str, str], Fault]]:
    """Yields the faults of those whose chain is broken."""
    for id_ in ids:
        try:
            history = _stored_history(id_, log_reader)
        except Fault as fault:
            yield (STORED, id_), fault
        except (NotFoundError, ForbiddenError):
            continue
        else:
            forks.add(STORED, history)


def _stored_history(id_: str, log_reader: LogReader) -> History:
    if is_a_ladder(id_):
        entries = list(readable(log_reader.ladders_stream(id_)))
        list(own_entries(iter(entries), LadderRecord)[1])
        return of_a_ladder(entries)
    entries = list(readable(log_reader.own_stream(id_)))
    list(own_entries(iter(entries), TournamentRecord)[1])
    return of_a_tournament(entries)


class _Auditor:
    def __init__(
        self, options: AuditOptions, output: AuditOutput, forks: Forks | None, show: Callable[[int, int], None]
    ) -> None:
        self._output, self._forks, self._show, self._jobs = output, forks, show, options.jobs or every_core()
        self._required = Requirements(keys_of(options.keys), options.partial)
        self.receipts = Receipts(options.receipts, self._required.keys) if options.receipts else None
        for sentence in self.receipts.warnings if self.receipts else ():
            warn(sentence)

    def every_game(self, log_reader: LogReader, targets: Sequence[str]) -> list[str]:
        listing = log_reader.listing()
        wanted = [game.game_id for game in listing.games if game.finished or self._required.partial]
        wanted += listing.damaged
        taken, named = set(wanted), set(targets)
        others = [game.game_id for game in listing.games if game.game_id not in taken]
        self._output.unfinished = [id_ for id_ in others if named.isdisjoint((id_, event_of(id_)))]
        return [id_ for id_ in wanted if named.isdisjoint((id_, event_of(id_)))]

    def audit(self, targets: Sequence[str], listed: Sequence[str], log_reader: LogReader | None) -> None:
        """One of the `listed` games is passed over if it is hidden."""
        named: list[str] = []
        cases = self._cases(targets, listed, log_reader, named)
        for done, verdict in enumerate(ProcessPool(AuditJob.judge, self._jobs).map(cases)):
            self._output.games[named[done]] = verdict.report
            if self._forks and verdict.history:
                self._forks.add(self._output.source_of(named[done]), verdict.history)
            self._show(done + 1, len(targets) + len(listed))

    def _cases(
        self, targets: Sequence[str], listed: Sequence[str], log_reader: LogReader | None, named: list[str]
    ) -> Iterator[AuditJob]:
        """Those of lone games. A tournament or a ladder is audited as it comes."""
        asked_for, audited = set(targets), set[str]()
        for target in (each for each in dict.fromkeys([*targets, *listed]) if each in asked_for or each not in audited):
            source = self._output.source_of(target)
            with ExitStack() as stack:
                if log_reader and source == STORED:
                    is_ladder = is_a_ladder(target)
                    read = log_reader.ladder if is_ladder else log_reader.tournament
                    streams = read(target) if names_a_tournament(target) else None
                    entries = log_reader.game(target) if target in asked_for else log_reader.game_if_shown(target)
                else:
                    log = LogFile(stack.enter_context(Path(target).open("rb")))
                    is_ladder = log.holds_a_ladder
                    streams, entries = log.streams() if log.holds_a_tournament or is_ladder else None, log.game()
                if streams:
                    keep = partial(self._forks.add, source) if self._forks else None
                    audit = (LadderAudit if is_ladder else TournamentAudit)(target, self._required, self.receipts, keep)
                    report = self._output.tournaments[target] = audit.run(streams, self._jobs, self._show)
                    audited.update(game.game_id for game in report.games if source == STORED)
                    continue
                case = AuditJob.of(entries, target, self._required, self.receipts, compared=bool(self._forks))
            if not (log_reader and target in log_reader.hidden):
                named.append(target)
                yield case
