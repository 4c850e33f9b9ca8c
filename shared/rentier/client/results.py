"""What the client reports."""

from dataclasses import dataclass

from rentier.rules import Command, Event, Position


@dataclass(frozen=True, kw_only=True)
class NewGame:
    """A game that you have made. Whoever has the code can take a seat."""

    id: str
    code: str


@dataclass(frozen=True, kw_only=True)
class EventInfo:
    """A tournament, or a lone game."""

    id: str
    name: str
    game_id: str  # empty for a tournament
    entrants: int
    open: bool  # whether it still takes entries
    finished: bool
    cancel_reason: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """How one of your games ended. `ranking` is names, best first, and is empty if the game was halted."""

    game_id: str
    name: str
    seat: int
    ranking: tuple[str, ...]
    worth: tuple[int, ...]  # in the order of the ranking
    defaults: int  # how often a default was played because you failed, or were too late
    halt_reason: str = ""
    failures: tuple[tuple[str, int], ...] = ()  # each way in which your bot failed and how often, the commonest first

    @property
    def place(self) -> int | None:
        """1 for the winner."""
        return self.ranking.index(self.name) + 1 if self.ranking else None


@dataclass(frozen=True, kw_only=True)
class Move:
    """One record of a game. `position` is the board after it, until the next move is taken."""

    seq: int
    seat: int
    command: Command | None  # None in the game's opening
    events: tuple[Event, ...]
    story: tuple[str, ...]  # a clause for each default and each event
    position: Position


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One line of a tournament's final table."""

    rank: int
    name: str
    points: int
