"""The values that `Client` returns."""

from dataclasses import dataclass, replace

from rentier.rules import Command, Event, Position
from rentier.v1.result_pb2 import GameResult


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
class Ruling:
    """A director's act that decided what a game counts for."""

    kind: str  # "rule", "correct", "replay" or "cancel"
    by: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """What one of your games counts for. `ranking` is names, best first, and is empty if it counts for nothing."""

    game_id: str
    name: str
    seat: int
    ranking: tuple[str, ...]
    worth: tuple[int, ...]  # in the order of the ranking; zeros if a director stopped the game
    defaults: int  # how often a default was played because you failed, or were too late
    halt_reason: str = ""
    failures: tuple[tuple[str, int], ...] = ()  # each way in which your bot failed and how often, the commonest first
    unplaced: tuple[str, ...] = ()  # those who score nothing. They are last in the ranking
    ruling: Ruling | None = None
    note: str = ""  # the result in sentences, unless the game counts just as it ended on the board

    @property
    def place(self) -> int | None:
        """1 for the winner. None if you score nothing."""
        return self.ranking.index(self.name) + 1 if self.ranking and self.name not in self.unplaced else None


def as_it_counts(result: Result, counted: GameResult | None) -> Result:
    """The result on the board stands until the tournament has one, and on a server that gives none."""
    if counted is None or counted.state in ("", "in_play"):
        return result
    finishers, act = [*counted.ranking, *counted.unplaced], counted.ruling
    return replace(
        result,
        ranking=tuple(each.name for each in finishers),
        worth=tuple(each.worth for each in finishers),
        unplaced=tuple(each.name for each in counted.unplaced),
        ruling=Ruling(kind=act.kind, by=act.by, why=act.why) if counted.HasField("ruling") else None,
        note=counted.note if counted.HasField("ruling") or counted.unplaced or not finishers else "",
    )


@dataclass(frozen=True, kw_only=True)
class Played:
    """How far an action went. The commands that were played stand."""

    count: int
    refusal_code: str  # why the next command was refused, if one was


@dataclass(frozen=True, kw_only=True)
class Move:
    """One record of a game. `position` is the board after it, until the next move is taken."""

    seq: int
    seat: int
    command: Command | None  # None in the game's opening
    events: tuple[Event, ...]
    story: tuple[str, ...]  # a clause for each default and each event
    position: Position
    by_order: bool = False  # whether a standing order gave the command


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One line of a tournament's final table."""

    rank: int
    name: str
    points: int
