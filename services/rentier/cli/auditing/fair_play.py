"""`rentier fair-play`: prints the pairs and deals that are worth a look."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from rentier.cli.auditing.coverage import Coverage
from rentier.cli.auditing.survey import spellings, survey
from rentier.cli.auditing.targets import each_game
from rentier.cli.directing.access import DirectorAccess
from rentier.platform.console import say, say_json
from rentier.platform.process_pool import every_core
from rentier.reports.fairplay.pairs import FLAGGED_FROM, Pair
from rentier.reports.fairplay.report import FairPlayReport, report_on
from rentier.reports.fairplay.scan import summarise
from rentier.reports.fairplay.summary import Finding
from rentier.text.words import counted

_MOST_PAIRS = 10
_MOST_FINDINGS_OF_A_PAIR = 4
_MOST_OF_A_KIND = 5
_HEADINGS = {"trade": "Lopsided trades", "auction": "Auctions let go cheaply", "resignation": "Resignations"}


def run(targets: Sequence[str], everything: bool, player: str, jobs: int | None, access: DirectorAccess) -> None:
    coverage = Coverage()
    report = report_on(survey(summarise, each_game(targets, everything, access, coverage), jobs or every_core()))
    if player:
        report = _concerning(spellings(player, report.players), report)
    if access.as_json:
        more = {"players": len(report.players), "flagged_from": FLAGGED_FROM, "coverage": coverage.as_json()}
        say_json(asdict(report) | more)
        return
    for sentence in coverage.sentences():
        say(sentence)
    if report.games:
        _say_report(report, f" with {player}" if player else "")
    else:
        say("There are no games to look at.")


def _concerning(names: set[str], report: FairPlayReport) -> FairPlayReport:
    pairs = tuple(pair for pair in report.pairs if names.intersection(pair.players))
    return replace(report, pairs=pairs, lopsided=tuple(x for x in report.lopsided if names & {x.giver, x.taker}))


def _say_report(report: FairPlayReport, with_whom: str) -> None:
    unfinished = f" ({report.unfinished:,} still in play)" if report.unfinished else ""
    players, met = counted(len(report.players), "player"), counted(report.pairs_met, "pair")
    say(f"Looked at {counted(report.games, 'game')}{unfinished}, {players} and {met} who shared a table.")
    if report.games == 1:
        say("One game shows little of anybody's habits. The report needs a tournament of many games.")
    say()
    if report.pairs:
        say(f"Worth a look: {counted(len(report.pairs), 'pair')}{with_whom}")
    else:
        say(f"No pair{with_whom} stands out.")
    for number, pair in enumerate(report.pairs[:_MOST_PAIRS], start=1):
        _say_pair(number, pair)
    if len(report.pairs) > _MOST_PAIRS:
        say()
        say(f"And {counted(len(report.pairs) - _MOST_PAIRS, 'more pair')}, with lower scores.")
    if report.lopsided:
        say()
        say("Lopsided in one game, which by itself suggests no more than weak or unusual play:")
    for kind, heading in _HEADINGS.items():
        if findings := _varied([finding for finding in report.lopsided if finding.kind == kind]):
            say()
            say(heading)
            _say_findings(findings, _MOST_OF_A_KIND, "  ", _most_often(findings[_MOST_OF_A_KIND:]))
    if report.pairs or report.lopsided:
        first = next((finding for pair in report.pairs for finding in pair.findings), None) or report.lopsided[0]
        say()
        say("A flag is a reason to read the records, and proves nothing: honest pairs are flagged now and then.")
        say(f"Open a record with `rentier explain {first.game} --at {first.seqs[0]}`. --json lists everything.")


def _varied(findings: Sequence[Finding]) -> list[Finding]:
    """The largest of each game comes first, so that one wild table does not fill the list."""
    largest = {finding.game: finding for finding in reversed(findings)}
    return sorted(findings, key=lambda finding: finding is not largest[finding.game])


def _say_pair(number: int, pair: Pair) -> None:
    say()
    met = f"{counted(pair.games, 'game')} together in {pair.event}"
    say(f"{number}. {' and '.join(pair.players)}: score {pair.score} (flagged from {FLAGGED_FROM}), {met}")
    for reason in pair.reasons:
        say(f"   {reason.sentence}")
    _say_findings(pair.findings, _MOST_FINDINGS_OF_A_PAIR, "   ")


def _say_findings(findings: Sequence[Finding], most: int, margin: str, of_the_rest: str = "") -> None:
    for finding in findings[:most]:
        first, *others = finding.seqs
        also = f" (also {', '.join(map(str, sorted(others)))})" if others else ""
        say(f"{margin}- {finding.game} --at {first}{also}")
        say(f"{margin}  {finding.sentence}")
    if len(findings) > most:
        say(f"{margin}And {len(findings) - most:,} more{of_the_rest}.")


def _most_often(findings: Sequence[Finding]) -> str:
    givers = Counter(finding.giver for finding in findings).most_common(3)
    often = [f"{name} ({times})" for name, times in givers if times > 1]
    return f", most often at the cost of {', '.join(often)}" if often else ""
