"""The report, held against what was planted."""

from dataclasses import astuple, dataclass

from benchmarks.fair_play.event import Event, Setting
from rentier.reports.fairplay.report import report_on
from rentier.reports.fairplay.scan import summarise


@dataclass(frozen=True)
class Score:
    """Every planted pair has met. `found` is among those who acted, and `idle_found` among the `idle`, who did not."""

    games: int = 0
    planted: int = 0
    found: int = 0
    idle: int = 0
    idle_found: int = 0
    honest: int = 0
    flagged: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


def score(setting: Setting) -> Score:
    event = Event(setting)
    report = report_on(map(summarise, event.games()))
    flagged, planted = {frozenset(pair.players) for pair in report.pairs}, set(event.planted)
    idle = {pair for pair, favours in event.planted.items() if not favours}
    return Score(
        games=report.games,
        planted=len(planted),
        found=len(flagged & planted - idle),
        idle=len(idle),
        idle_found=len(flagged & idle),
        honest=report.pairs_met - len(planted),
        flagged=len(flagged - planted),
    )
