"""The points at which one game's rules can differ from another's.

The engine reaches each of them through `state.rules`. `assembly` fills them in with the classic rulings, and each
module of `mechanics` then replaces or wraps the few that it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rentier.rules.chance import Chance
from rentier.rules.commands import Command
from rentier.rules.edition import Card, Edition
from rentier.rules.events import Bidder, Ending, Event, Lot, TurnBegan
from rentier.rules.kinds import Waiting
from rentier.rules.options import Options
from rentier.rules.refusals import Refusal
from rentier.rules.steps import Choice
from rentier.rules.wording import Menu, Names, Why

if TYPE_CHECKING:
    from rentier.rules.state import State

Kinds = tuple[type[Command], ...]
Awaited = tuple[Waiting, int] | None
Check = Callable[["State", int, Any], Refusal | None]
Act = Callable[["State", int, Any, Chance], None]
# Does the top step and removes it, or leaves it and says whose decision it needs.
TakeStep = Callable[["State", Any, Chance], Awaited]


class CommandRuling(NamedTuple):
    check: Check | None
    act: Act


class MechanicDecision(NamedTuple):
    """A decision that classic lacks. `Rulebook.answer` gives it its answers."""

    awaited: str  # the words that follow "The game waits for ann"
    menu: Callable[[State, int], Menu]
    default: Callable[[State], Command]
    price: Callable[[State], int] = lambda state: 0  # for the prompt that programs are sent


class ChoiceRuling(NamedTuple):
    """How a choice of square is put to a person, and what follows it. The square is None if they decline."""

    menu: Callable[[State, Choice], Menu]
    follow: Callable[[State, Choice, int | None, Chance], None]


@dataclass(slots=True)
class Wording:
    """What mechanics add to the classic wording, which is in `narrator` and `rentier.reports`."""

    rules: list[str | Callable[[Edition, Options], str]] = field(default_factory=list)  # in a sentence each
    usage: list[str] = field(default_factory=list)  # lines of the terminal's help
    tags: list[Callable[[State, int], str]] = field(default_factory=list)  # shown beside a player, unless empty
    # For each new event: the kind of line that it makes in a game's story, and its clause.
    events: dict[type[Event], tuple[str, Callable[[Names, Any], str]]] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)  # by reason; these follow "ann paid bob 50"; {} is the square
    cards: dict[str, str] = field(default_factory=dict)  # by effect, a held card's name; {} is the word for a house
    # Each of these is given the wording so far, and returns it changed or as it is. The state is from before the event.
    menus: list[Callable[[State, int, Menu], Menu]] = field(default_factory=list)
    explanations: list[Callable[[State, Event, Why], Why]] = field(default_factory=list)


@dataclass(slots=True, kw_only=True, eq=False)
class Rulebook:
    """Shared by every game that has the same mechanics, so it holds no figures and no state."""

    mechanics: tuple[str, ...]
    assemble: Callable[[tuple[str, ...]], Rulebook]

    allowed: dict[Waiting, Kinds]  # to the player who is awaited
    off_turn: Kinds  # to everybody, between turns
    open_to: Callable[[State, int], Kinds]
    rulings: dict[type[Command], CommandRuling]
    apply: dict[type[Event], Callable[[State, Any], None]]
    steps: dict[type, TakeStep]
    effects: dict[str, Callable[[State, int, Card, Chance], None]]
    choices: dict[str, ChoiceRuling] = field(default_factory=dict)
    decisions: dict[str, MechanicDecision] = field(default_factory=dict)
    # For a mechanic's command that has fields: all that might be legal for a seat.
    candidates: dict[type[Command], Callable[[State, int], Iterable[Command]]] = field(default_factory=dict)
    wording: Wording = field(default_factory=Wording)

    advance: Callable[[State, Chance], None]
    deal: Callable[[State, int, Chance], None] | None = None
    begin_turn: Callable[[State, TurnBegan], None]
    follow_throw: Callable[[State, int, tuple[int, ...], Chance], None]
    throw_for_rent: Callable[[State, int, Chance], int]
    pass_go: Callable[[State, int, int], None]
    salary: Callable[[State, int], int]
    land: Callable[[State, int, int, Chance], None]
    land_on_unowned: Callable[[State, int, int], None]
    card_amount: Callable[[State, int, Card], int]
    rent_is_due: Callable[[State, int, int], bool]
    charge_rent: Callable[[State, int, int, int], None]
    open_auction: Callable[[State, Lot, int, Iterable[Bidder], int | None], bool]
    pieces_allowed: Callable[[State, int], int] | None = None  # how many buildings a seat may buy now; None is any
    go_out: Callable[[State, int, int, bool], None]
    resigning: Callable[[State], list[int]]  # who must still go out if the game ends now, in order
    forfeit: Callable[[State, int], None]  # puts one of them out
    limit_reached: Callable[[State, bool], Ending | None]  # asked between turns, and told whether a round is over
    winner: Callable[[State], int | None] | None = None  # who has reached a goal, which outranks any other ending
    standing: Callable[[State, int], tuple[int, int]]  # a seat's worth, and what breaks a tie

    def __reduce__(self) -> tuple[Any, ...]:
        """Wrapped rulings cannot be pickled, and without this neither could a game."""
        return self.assemble, (self.mechanics,)

    def answer(self, waiting: Waiting, kind: type[Command], check: Check | None, act: Act) -> None:
        """Makes a command an answer to one more decision, and leaves what it means at others."""
        self.allowed[waiting] = (*self.allowed.get(waiting, ()), kind)
        new = CommandRuling(check, act)
        old = self.rulings.get(kind, new)

        def check_either(state: State, seat: int, command: Command) -> Refusal | None:
            rule = (new if state.waiting == waiting else old).check
            return rule(state, seat, command) if rule else None

        def act_either(state: State, seat: int, command: Command, chance: Chance) -> None:
            (new if state.waiting == waiting else old).act(state, seat, command, chance)

        self.rulings[kind] = CommandRuling(check_either, act_either)

    def after(self, kind: type[Event], note: Callable[[State, Any], None]) -> None:
        """Has one more fact kept whenever an event of this kind is applied."""
        usual = self.apply[kind]

        def apply(state: State, event: Event) -> None:
            usual(state, event)
            note(state, event)

        self.apply[kind] = apply
