"""What is known of a simulated game once it is over."""

from dataclasses import dataclass

from rentier.bots.simulation.failures import Failure


@dataclass(slots=True)
class PlayedGame:
    number: int
    seating: list[int]  # for each seat, an index into the plan's bots
    names: list[str]  # of each seat's bot
    ranking: tuple[int, ...]  # seats, best first
    worth: tuple[int, ...]  # in the order of `ranking`
    ending: str
    rounds: int
    turns: int
    lapses: list[int]  # how many each seat had
    first_lapses: dict[int, str]  # by seat
    failures: list[Failure]
    log: list[bytes] | None = None  # its entries, if a recording asked for them

    @property
    def winner(self) -> str:
        return self.names[self.ranking[0]]


@dataclass
class Batch:
    games: list[PlayedGame]
    landings: list[int]  # by square; the last counts resting in jail
    cpu_seconds: float = 0.0
