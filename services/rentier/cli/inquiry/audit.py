"""`rentier audit`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rentier.audit.cases import Case
from rentier.audit.files import keys_of
from rentier.audit.receipts import Receipts
from rentier.audit.shelf import Shelf
from rentier.audit.tournament import TournamentAudit
from rentier.audit.verdict import Demands
from rentier.cli.directing.access import Access
from rentier.cli.inquiry.findings import Findings
from rentier.cli.inquiry.targets import is_file, names_a_tournament, shelf_of
from rentier.cli.terminal import progress_bar, warn
from rentier.crew import Crew, every_core
from rentier.errors import InputError
from rentier.records.ids import event_of
from rentier.records.logfile import LogFile
from rentier.story import counted


@dataclass(frozen=True)
class Brief:
    everything: bool
    keys: Sequence[str]
    partial: bool
    receipts: Sequence[Path]
    jobs: int | None


def run(targets: Sequence[str], brief: Brief, access: Access, as_json: bool) -> int:
    if not targets and not brief.everything:
        raise InputError("Name the files, games or tournaments to audit, or give --all.")
    files = {target for target in targets if is_file(target, access)}
    with ExitStack() as stack:
        auditor = _Auditor(brief, Findings(files), partial(stack.enter_context(progress_bar("games")), "Auditing"))
        shelf = stack.enter_context(shelf_of(access)) if brief.everything or set(targets) - files else None
        auditor.audit([*targets, *(auditor.every_game(shelf, targets) if shelf and brief.everything else ())], shelf)
    findings = auditor.findings
    if auditor.receipts and findings.ok and not any(report.game_id in auditor.receipts.by_game for report in findings):
        raise InputError("None of those receipts is for a game that was audited.")
    if findings.unfinished:
        warn(f"Left out {counted(len(findings.unfinished), 'game')} still in play; --partial takes them too.")
    if brief.everything and access.bearer:
        warn("With a token, --all covers only the games that it may see.")
    findings.say(as_json, key_given=bool(brief.keys))
    return 0 if findings.ok else 1


class _Auditor:
    def __init__(self, brief: Brief, findings: Findings, show: Callable[[int, int], None]) -> None:
        self.findings, self._show, self._jobs = findings, show, brief.jobs or every_core()
        self._demands = Demands(keys_of(brief.keys), brief.partial)
        self.receipts = Receipts(brief.receipts, self._demands.keys) if brief.receipts else None
        for sentence in self.receipts.warnings if self.receipts else ():
            warn(sentence)

    def every_game(self, shelf: Shelf, targets: Sequence[str]) -> list[str]:
        listing = shelf.listing()
        wanted = [game.game_id for game in listing.games if game.finished or self._demands.partial]
        wanted += listing.damaged
        if not wanted and not targets:
            raise InputError("No game has finished yet, so there is nothing to audit.")
        taken = {*wanted, *targets}
        self.findings.unfinished = [game.game_id for game in listing.games if game.game_id not in taken]
        return [game_id for game_id in wanted if event_of(game_id) not in targets]

    def audit(self, targets: Sequence[str], shelf: Shelf | None) -> None:
        named: list[str] = []
        for done, verdict in enumerate(Crew(Case.judge, self._jobs).map(self._cases(targets, shelf, named))):
            self.findings.games[named[done]] = verdict.report
            self._show(done + 1, len(targets))

    def _cases(self, targets: Sequence[str], shelf: Shelf | None, named: list[str]) -> Iterator[Case]:
        """Those of lone games. A tournament is audited as it comes."""
        for target in dict.fromkeys(targets):
            with ExitStack() as stack:
                if shelf and target not in self.findings.files:
                    streams = shelf.tournament(target) if names_a_tournament(target) else None
                    entries = shelf.game(target)
                else:
                    log = LogFile(stack.enter_context(Path(target).open("rb")))
                    streams, entries = log.streams() if log.holds_a_tournament else None, log.game()
                if streams:
                    audit = TournamentAudit(target, self._demands, self.receipts)
                    self.findings.tournaments[target] = audit.run(streams, self._jobs, self._show)
                else:
                    named.append(target)
                    yield Case.of(entries, target, self._demands, self.receipts)
