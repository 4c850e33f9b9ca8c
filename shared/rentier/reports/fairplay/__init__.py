"""The fair-play and dice reports: value that changed hands oddly, and dice that look uneven. Private."""

from rentier.reports.fairplay.dice import DiceLine, DiceReport, dice_report
from rentier.reports.fairplay.pairs import FLAGGED_FROM, Pair
from rentier.reports.fairplay.report import FairPlayReport, report_on
from rentier.reports.fairplay.scan import summarise
from rentier.reports.fairplay.summary import Finding, Summary
from rentier.reports.fairplay.throws import Throws, throws_of

__all__ = [
    "FLAGGED_FROM",
    "DiceLine",
    "DiceReport",
    "FairPlayReport",
    "Finding",
    "Pair",
    "Summary",
    "Throws",
    "dice_report",
    "report_on",
    "summarise",
    "throws_of",
]
