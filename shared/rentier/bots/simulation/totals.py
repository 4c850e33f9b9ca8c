"""Adds up a simulation's games, and gives each bot's win rate."""

from collections import Counter
from dataclasses import dataclass, field

from rentier.bots.simulation.failures import Failure
from rentier.bots.simulation.intervals import grouped_interval
from rentier.bots.simulation.plan import SimulationPlan
from rentier.bots.simulation.results import Batch, PlayedGame


@dataclass(frozen=True)
class BotScore:
    """The rates are for one seat, so par is the same for every bot, however many seats it has."""

    name: str
    seats: int
    wins: int
    win_rate: float
    win_rate_low: float
    win_rate_high: float
    defaults: int


@dataclass
class SimulationTotals:
    """Give it the games in order. Its lists follow the plan's bots, wherever they sat."""

    plan: SimulationPlan
    wins: list[int]
    landings: list[int]  # by square; the last counts resting in jail
    lapses: list[int]
    first_lapses: dict[int, str] = field(default_factory=dict)
    failures: dict[tuple[str, ...], Failure] = field(default_factory=dict)
    games: int = 0
    turns: int = 0
    cpu_seconds: float = 0.0
    _winners: list[str] = field(default_factory=list)  # of the games so far with the latest dice
    _groups: Counter[tuple[str, ...]] = field(default_factory=Counter)  # the same for all earlier dice

    @classmethod
    def empty(cls, plan: SimulationPlan) -> "SimulationTotals":
        return cls(plan, [0] * len(plan.bots), [0] * (len(plan.edition.squares) + 1), [0] * len(plan.bots))

    def add(self, batch: Batch) -> None:
        self.landings = [mine + theirs for mine, theirs in zip(self.landings, batch.landings, strict=True)]
        self.cpu_seconds += batch.cpu_seconds
        for game in batch.games:
            self.add_game(game)

    def add_game(self, game: PlayedGame) -> None:
        self.games += 1
        self.turns += game.turns
        self.wins[game.seating[game.ranking[0]]] += 1
        for seat, detail in game.first_lapses.items():
            self.lapses[game.seating[seat]] += game.lapses[seat]
            self.first_lapses.setdefault(game.seating[seat], detail)
        for failure in game.failures:
            earlier = self.failures.get(failure.key)
            self.failures[failure.key] = earlier.with_later(failure) if earlier else failure
        self._winners.append(game.winner)
        if len(self._winners) == self.plan.games_per_dice:
            self._groups[tuple(sorted(self._winners))] += 1
            self._winners.clear()

    def scores(self) -> list[BotScore]:
        names = [listing.name for listing in self.plan.listings]
        return [self._score(name, [n for n, each in enumerate(names) if each == name]) for name in dict.fromkeys(names)]

    def _score(self, name: str, indexes: list[int]) -> BotScore:
        """At most one of a bot's seats wins a game, so the interval is that of any of them winning, shared out."""
        seats, wins, groups = len(indexes), sum(self.wins[index] for index in indexes), Counter[int]()
        for winners, times in self._groups.items():
            groups[winners.count(name)] += times
        if seats == len(self.wins):
            low = high = 1.0
        else:
            low, high = grouped_interval(groups, self.plan.games_per_dice) if groups else (0.0, 1.0)
        lapses = sum(self.lapses[index] for index in indexes)
        return BotScore(name, seats, wins, wins / self.games / seats, low / seats, high / seats, lapses)
