"""`rentier dice`: prints the tests of whether the dice look fair."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain

from rentier.cli.auditing.coverage import Coverage
from rentier.cli.auditing.survey import spellings, survey
from rentier.cli.auditing.targets import each_game
from rentier.cli.directing.access import DirectorAccess
from rentier.platform.console import say, say_json, say_table
from rentier.reports.fairplay.dice import DiceLine, DiceReport, dice_report
from rentier.reports.fairplay.throws import throws_of
from rentier.text.words import counted

_MOST_LINES = 10


def run(targets: Sequence[str], everything: bool, player: str, access: DirectorAccess) -> None:
    coverage = Coverage()
    games = each_game(targets, everything, access, coverage)
    report = dice_report(chain.from_iterable(survey(throws_of, games, jobs=1)))
    if player:
        names = spellings(player, (line.player or "" for line in report.players))
        players = tuple(line for line in report.players if line.player in names)
        events = {line.event for line in players}
        report = replace(report, players=players, events=tuple(x for x in report.events if x.event in events))
    if access.as_json:
        say_json({**asdict(report), "coverage": coverage.as_json()})
        return
    for sentence in coverage.sentences():
        say(sentence)
    if report.games:
        _say_report(report)
    else:
        say("There are no games to look at.")


def _say_report(report: DiceReport) -> None:
    say(f"The dice of {counted(report.games, 'game')}: {_verdict(report)}")
    _say_lines("Event", report.events, with_event=False)
    _say_lines("Player", report.players, with_event=len(report.events) > 1)
    say()
    if report.repeated:
        say(f"An event counts the same dice once, so {counted(report.repeated, 'repeated throw')} were left out.")
    say("p is how often fair dice would look at least this uneven. Among many players some low ones are expected,")
    say(f"so a line is flagged only below {report.level} once corrected for {counted(report.tests, 'test')}.")
    say("`rentier audit` checks each throw against the committed dice.")


def _verdict(report: DiceReport) -> str:
    lines = (*report.events, *report.players)
    if all(line.corrected_p is None for line in lines):
        return "too few throws to judge."
    flagged = sum(line.flagged for line in lines)
    return f"more uneven than chance explains, in {counted(flagged, 'line')}." if flagged else "nothing unusual."


def _say_lines(title: str, lines: Sequence[DiceLine], with_event: bool) -> None:
    say()
    headings = [title, "Throws", "Faces, from 1", "Expected", "p", "Doubles", "Expected", "p", "Verdict"]
    say_table(headings, [_row(line, with_event) for line in lines[:_MOST_LINES]])
    if rest := lines[_MOST_LINES:]:
        flagged = sum(line.flagged for line in rest)
        more = counted(len(rest), f"more {title.lower()}")
        say(f"And {more}, with more even dice; {flagged or 'none'} flagged. --json lists them all.")


def _row(line: DiceLine, with_event: bool) -> list[str | int | float]:
    name = line.event if line.player is None else line.player + f" ({line.event})" * with_event
    faces = "; ".join("speed die " * die.speed + " ".join(map(str, die.counts)) for die in line.faces)
    expected = "; ".join(f"{die.expected:.0f}" for die in line.faces)
    verdict = "too few" if line.corrected_p is None else "flagged" if line.flagged else "ordinary"
    doubles: list[str | int] = [line.doubles, round(line.expected_doubles), _p(line.doubles_p)]
    return [name, line.throws, faces, expected, _p(line.faces_p), *doubles, verdict]


def _p(p: float | None) -> str:
    return "-" if p is None else "<0.0001" if p < 0.0001 else f"{p:.2g}"
