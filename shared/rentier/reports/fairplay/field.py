"""Adds up the summaries of one event's games."""

from collections import Counter, defaultdict
from itertools import combinations

from rentier.reports.fairplay.summary import ChoiceCounts, Dealings, Finding, Measure, Summary, Toward
from rentier.reports.story.money import Money


class Field:
    def __init__(self, typical_price: float, money: Money) -> None:
        self.typical_price, self.money = typical_price, money
        self.games: Counter[str] = Counter()
        self.meetings: Counter[tuple[str, str]] = Counter()
        self.habits: defaultdict[tuple[str, Measure], ChoiceCounts] = defaultdict(ChoiceCounts)
        self.toward: defaultdict[Toward, ChoiceCounts] = defaultdict(ChoiceCounts)
        self.dealings: defaultdict[tuple[str, str], Dealings] = defaultdict(Dealings)
        self.asked_of: defaultdict[str, Dealings] = defaultdict(Dealings)
        self.asked_by: defaultdict[str, Dealings] = defaultdict(Dealings)
        self.findings: defaultdict[tuple[str, str], list[Finding]] = defaultdict(list)

    def add(self, summary: Summary) -> None:
        self.games.update(summary.names)
        self.meetings.update(combinations(sorted(summary.names), 2))
        for habit, counts in summary.habits.items():
            self.habits[habit].add(counts)
        for toward, counts in summary.toward.items():
            self.toward[toward].add(counts)
        for (giver, taker), dealings in summary.dealings.items():
            for total in (self.dealings[giver, taker], self.asked_of[giver], self.asked_by[taker]):
                total.add(dealings)
        for finding in summary.findings:
            self.findings[finding.giver, finding.taker].append(finding)
