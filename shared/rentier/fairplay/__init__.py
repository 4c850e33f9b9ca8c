"""What a director should look at: value that changed hands oddly, and dice that look uneven. Private."""

from rentier.fairplay.dice import DiceLine, DiceReport, dice_report
from rentier.fairplay.pairs import FLAGGED_FROM, Pair
from rentier.fairplay.report import Report, report_on
from rentier.fairplay.summary import Finding, Summary
from rentier.fairplay.throws import Throws, throws_of
from rentier.fairplay.watch import summarise

__all__ = [
    "FLAGGED_FROM",
    "DiceLine",
    "DiceReport",
    "Finding",
    "Pair",
    "Report",
    "Summary",
    "Throws",
    "dice_report",
    "report_on",
    "summarise",
    "throws_of",
]
