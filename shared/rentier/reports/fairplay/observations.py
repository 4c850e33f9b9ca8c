"""Collects what the checks of one game observe, and turns it into the game's summary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from rentier.records.ids import contest_of
from rentier.reports.fairplay.appraisal import typical_price
from rentier.reports.fairplay.summary import ChoiceCounts, Dealings, Finding, Interest, Kind, Measure, Summary, Toward
from rentier.reports.story.money import Money
from rentier.rules.state import State

# In typical prices. Without a limit, a player's one worst moment would outweigh all the rest that they did.
_MOST_FOR_ONE_CHOICE = 2.0
_RECORDS_KEPT = 8


@dataclass(slots=True)
class _Favours:
    count: int = 0
    value: float = 0.0
    weightiest: list[tuple[float, int, str]] = field(default_factory=list)


class Observations:
    """Players are seats here, and sums are money."""

    def __init__(self, state: State) -> None:
        self.typical_price = typical_price(state)
        self.money = Money(state.edition.money, state.edition.money_times)
        self.names = tuple(player.name for player in state.players)
        self._habits: defaultdict[tuple[str, Measure], ChoiceCounts] = defaultdict(ChoiceCounts)
        self._toward: defaultdict[Toward, ChoiceCounts] = defaultdict(ChoiceCounts)
        self._dealings: defaultdict[tuple[str, str], Dealings] = defaultdict(Dealings)
        self._favours: defaultdict[tuple[int, int, Kind], _Favours] = defaultdict(_Favours)

    def weight(self, money: float) -> float:
        return min(money / self.typical_price, _MOST_FOR_ONE_CHOICE)

    def choice(
        self, seat: int, measure: Measure, occasion: float, cost: float, rivals: Mapping[Interest, Iterable[int]]
    ) -> None:
        """A choice that cost the player something, or might have, and the rivals whom it could have served."""
        if not (occasion or cost):
            return
        weight = self.weight(cost)
        counts = ChoiceCounts(occasion, weight, weight**2)
        self._habits[self.names[seat], measure].add(counts)
        for interest, seats in rivals.items():
            for rival in seats:
                self._toward[Toward(self.names[seat], self.names[rival], measure, interest)].add(counts)

    def occasion(self, seat: int, measure: Measure, rival: int, interest: Interest, occasion: float) -> None:
        """The part that concerned this rival, of an occasion which is noted already."""
        self._toward[Toward(self.names[seat], self.names[rival], measure, interest)].occasion += occasion

    def dealings(self, giver: int, taker: int) -> Dealings:
        return self._dealings[self.names[giver], self.names[taker]]

    def favour(self, giver: int, taker: int, kind: Kind, value: float, seq: int, sentence: str) -> None:
        """What a rival got out of a choice, which may be nothing."""
        favours = self._favours[giver, taker, kind]
        favours.count += 1
        favours.value += value
        favours.weightiest.append((-value, seq, sentence))
        favours.weightiest.sort()
        del favours.weightiest[_RECORDS_KEPT:]

    def summary(self, game: str, finished: bool) -> Summary:
        totals = dict(self._habits), dict(self._toward), dict(self._dealings)
        findings = tuple(self._findings(game))
        return Summary(game, contest_of(game), finished, self.names, self.typical_price, *totals, findings, self.money)

    def _findings(self, game: str) -> Iterator[Finding]:
        for (giver, taker, kind), favours in self._favours.items():
            value, sentence = round(favours.value), favours.weightiest[0][2]
            if favours.count > 1:
                gain = f", worth about {self.money.rough(value)} in all to {self.names[taker]}" if value else ""
                sentence += f" It is one of {favours.count:,} such moments in the game{gain}."
            seqs = tuple(dict.fromkeys(seq for _, seq, _ in favours.weightiest))
            yield Finding(game, kind, self.names[giver], self.names[taker], value, seqs, sentence)


def rivals_of(state: State, seat: int) -> list[int]:
    return [rival for rival in state.seats_from(0) if rival != seat]
