"""Prints a finished tournament's standings, absences and winner."""

import shlex
import shutil
import sys
from collections.abc import Sequence

from rentier.cli.hosting.outcome import Outcome
from rentier.platform.console import say, say_table
from rentier.reports.results.absences import absences_in_words
from rentier.reports.results.lapses import lapses_in_words
from rentier.v1.tournament_pb2 import Placed
from rentier.v1.tournament_service_pb2 import StandingLine

_Row = Sequence[str | int | float]
_HEADINGS = ("Rank", "Name", "Bot", "Points", "Won (95%)", "Rating", "Below on")
# A drawn table takes about a second for each thousand rows.
_MOST_DRAWN = 200
_TOP = 50


def say_standings(outcome: Outcome, option: str) -> None:
    """`option` is what points another command at the same data."""
    lines = outcome.standings
    shown = lines[:_TOP] if len(lines) > _MOST_DRAWN and sys.stdout.isatty() else lines
    if shown:
        rows = [_row(line, above, outcome.tie_breaks) for line, above in zip(shown, [None, *shown], strict=False)]
        used = [column for column in range(len(_HEADINGS)) if any(row[column] != "" for row in rows)]
        draw = say_table if len(rows) <= _MOST_DRAWN else _say_plainly
        draw([_HEADINGS[column] for column in used], [[row[column] for column in used] for row in rows])
        say()
    if len(shown) < len(lines):
        say(f"These are the first {len(shown)} of {len(lines):,}. For all, repeat the call with --json or `> FILE`.")
    for table in outcome.tables:
        if table.result.HasField("ruling") or table.result.HasField("replay"):
            say(f"Game {table.game_id}. {table.result.note}")
    for sentence in (*absences_in_words(outcome.tables), *lapses_in_words(outcome.lapses)):
        say(sentence)
    if outcome.cancel_reason:
        say(f"Tournament {outcome.id} was cancelled, and has no winner: {outcome.cancel_reason.removesuffix('.')}.")
    elif lines:
        _say_winner(outcome, option)


def _row(line: StandingLine, above: StandingLine | None, tie_breaks: Sequence[str]) -> _Row:
    placed = line.placed
    interval = f"{line.win_rate_low * 100:.0f}-{line.win_rate_high:.0%}"
    won = f"{placed.wins}/{placed.games} ({interval})" if placed.games else ""
    rating = f"{placed.rating.mu:.1f}±{placed.rating.sigma:.1f}" if placed.HasField("rating") else ""
    reason = _why_below(placed, above.placed, tie_breaks) if above else ""
    return [placed.rank, line.name, line.bot, placed.points, won, rating, reason]


def _why_below(placed: Placed, above: Placed, tie_breaks: Sequence[str]) -> str:
    """Empty where the points say it."""
    reason = placed.decided_by
    if placed.status == "disqualified":
        return placed.status
    if reason not in tie_breaks or reason == "lot":
        return "" if reason == "points" else reason
    own, other = (
        f"{each.tie_breaks[tie_breaks.index(reason)]:.2f}".rstrip("0").rstrip(".") for each in (placed, above)
    )
    return f"{reason} {own} v {other}"


def _say_plainly(headings: Sequence[str], rows: Sequence[_Row]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(headings, *rows, strict=True)]
    sides = ["<" if isinstance(cell, str) else ">" for cell in rows[0]]
    for row in (headings, ["-" * width for width in widths], *rows):
        say("   ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)).rstrip())


def _say_winner(outcome: Outcome, option: str) -> None:
    winner = outcome.standings[0].name
    command = "rentier" if shutil.which("rentier") or sys.argv[0].endswith(".py") else shlex.quote(sys.argv[0])
    say(f"{winner} wins. To hand anyone the proof, with every game in it:")
    say(f"  {command} export {outcome.id} -o tournament.rlog {option}".rstrip())
    say(f"  {command} audit tournament.rlog")
