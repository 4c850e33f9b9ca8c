"""The summary of one game, which is all that the fair-play report needs of it, and their sum for an event."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from rentier.reports.story.money import Money

Kind = Literal["trade", "auction", "overbid", "resignation", "sacrifice"]
# Bidding has two measures, since many who always bid with spare cash never touch their reserve.
Measure = Literal["trade", "spare_bid", "reserve_bid", "overbid", "resignation", "sacrifice"]
# How a rival stood to a choice: still in the game, able to pay, bidding, bidding most, holding part of the group,
# one throw from the deed, or one of the likelier throws from it.
Interest = Literal["present", "able", "bidding", "leading", "collecting", "near", "due"]

KIND_OF: dict[Measure, Kind] = {
    "trade": "trade",
    "spare_bid": "auction",
    "reserve_bid": "auction",
    "overbid": "overbid",
    "resignation": "resignation",
    "sacrifice": "sacrifice",
}


@dataclass(slots=True)
class ChoiceCounts:
    """Choices of one sort: how much occasion there was, what they cost, and the sum of each cost's square."""

    occasion: float = 0.0
    cost: float = 0.0
    squares: float = 0.0

    def add(self, other: "ChoiceCounts") -> None:
        self.occasion += other.occasion
        self.cost += other.cost
        self.squares += other.squares

    def without(self, part: "ChoiceCounts") -> "ChoiceCounts":
        return ChoiceCounts(
            max(0.0, self.occasion - part.occasion),
            max(0.0, self.cost - part.cost),
            max(0.0, self.squares - part.squares),
        )


@dataclass(slots=True)
class Dealings:
    """Lopsided offers in one direction, by their value: what a giver offered, and what they were asked for."""

    offered_and_taken: float = 0.0
    asked: float = 0.0
    granted: float = 0.0

    def add(self, other: "Dealings") -> None:
        self.offered_and_taken += other.offered_and_taken
        self.asked += other.asked
        self.granted += other.granted


@dataclass(frozen=True, slots=True)
class Finding:
    """What one player's choices of one kind gave another in one game. `seqs` has the weightiest record first."""

    game: str
    kind: Kind
    giver: str
    taker: str
    value: int
    seqs: tuple[int, ...]
    sentence: str


class Toward(NamedTuple):
    giver: str
    taker: str
    measure: Measure
    interest: Interest


@dataclass(frozen=True, slots=True)
class Summary:
    """Players go by name, which is unique in an event. Counts and dealings count in multiples of `typical_price`."""

    game: str
    event: str
    finished: bool
    names: tuple[str, ...]
    typical_price: float
    habits: dict[tuple[str, Measure], ChoiceCounts]
    toward: dict[Toward, ChoiceCounts]
    dealings: dict[tuple[str, str], Dealings]
    findings: tuple[Finding, ...]
    money: Money


class Field:
    """The summaries of one event's games, added up."""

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
