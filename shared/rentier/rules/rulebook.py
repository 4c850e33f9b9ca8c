"""The points at which one game's rules can differ from another's.

The engine reaches each of them through `state.rules`. `assembly` fills them in with the classic rulings, and each
module of `mechanics` then replaces or wraps the few that it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rentier.rules.chance import Chance
from rentier.rules.commands import Command
from rentier.rules.edition import Card, Edition
from rentier.rules.events import Bidder, Ending, Event, Lot, Thrown, TurnBegan
from rentier.rules.kinds import SquareKind, Waiting
from rentier.rules.options import Options
from rentier.rules.refusals import Refusal
from rentier.rules.steps import Choice, Reply
from rentier.rules.wording import Menu, Names, Why

if TYPE_CHECKING:
    from rentier.rules.state import State

Kinds = tuple[type[Command], ...]
Awaited = tuple[Waiting, int] | None
Check = Callable[["State", int, Any], Refusal | None]
Act = Callable[["State", int, Any, Chance], None]
Candidates = Callable[["State", int], Iterable[Command]]
Explain = Callable[["State", Event, Why], Why]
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


class ReplyRuling(NamedTuple):
    """What a seat could reply with, what doing so does, and what happens once nobody is left to ask."""

    cards: Callable[[State, Reply, int], Sequence[str]]
    play: Callable[[State, int, str, Chance], None]  # the reply is still the top step
    otherwise: Callable[[State, Reply, Chance], None]
    menu: Callable[[State, Reply, str], Menu]  # it is given the card
    plays_by_default: bool = False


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
    purposes: dict[str, str] = field(default_factory=dict)  # of throws; these follow "ann threw 3 and 4"
    throws: list[Callable[[Names, Thrown], str]] = field(default_factory=list)  # a whole clause, unless it is empty
    endings: dict[str, str] = field(default_factory=dict)  # {winner} is the winner, and {tower} the word for a tower
    # Each of these is given the wording so far, and returns it changed or as it is. The state is from before the event,
    # and its `fresh` has the earlier events of the turn.
    menus: list[Callable[[State, int, Menu], Menu]] = field(default_factory=list)
    explanations: list[Explain] = field(default_factory=list)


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
    replies: dict[str, ReplyRuling] = field(default_factory=dict)
    decisions: dict[str, MechanicDecision] = field(default_factory=dict)
    # For a mechanic's command that has fields: all that might be legal for a seat.
    candidates: dict[type[Command], Candidates] = field(default_factory=dict)
    wording: Wording = field(default_factory=Wording)

    advance: Callable[[State, Chance], None]
    deal: Callable[[State, int, Chance], None] | None = None
    begin_turn: Callable[[State, TurnBegan], None]
    follow_throw: Callable[[State, int, tuple[int, ...], Chance], None]
    travel: Callable[[State, int, int], int]
    throw_for_rent: Callable[[State, int, Chance], int]
    pass_go: Callable[[State, int, int], None]
    salary: Callable[[State, int], int]
    land: Callable[[State, int, int, Chance], None]
    land_on_unowned: Callable[[State, int, int], None]
    card_amount: Callable[[State, int, Card], int]
    rent_is_due: Callable[[State, int, int], bool]
    rent: Callable[[State, int, int], int]
    charge_rent: Callable[[State, int, int, int], None]
    open_auction: Callable[[State, Lot, int, Iterable[Bidder], int | None], bool]
    pieces_allowed: Callable[[State, int], int] | None = None  # how many buildings a seat may buy now; None is any
    sites: Callable[[State, int], list[int]]
    credit: Callable[[State, int, Sequence[int]], int]  # all that a seat could raise on these deeds, were they its own
    mortgage_value: Callable[[State, int], int]
    redemption_price: Callable[[State, int], int]
    interest_on: Callable[[State, Iterable[int]], int]  # what is due at once on receiving these deeds
    is_tradable: Callable[[State, int], bool]
    raise_cash: Callable[[State, int], Command]  # the default of a debtor who can pay
    go_out: Callable[[State, int, int, bool], None]
    resigning: Callable[[State], list[int]]  # who must still go out if the game ends now, in order
    forfeit: Callable[[State, int], None]  # puts one of them out
    limit_reached: Callable[[State, bool], Ending | None]  # asked between turns, and told whether a round is over
    winner: Callable[[State], int | None] | None = None  # who has reached a goal, which outranks any other ending
    standing: Callable[[State, int], tuple[int, int]]  # a seat's worth, and what breaks a tie
    deed_violations: Callable[[State], Iterator[str]]  # what is wrong with the mortgages, buildings and pieces

    def __reduce__(self) -> tuple[Any, ...]:
        """Wrapped rulings cannot be pickled, and without this neither could a game."""
        return self.assemble, (self.mechanics,)

    def answer(
        self, waiting: Waiting, kind: type[Command], check: Check | None, act: Act, candidates: Candidates | None = None
    ) -> None:
        """Makes a command an answer to this decision, and leaves what it means at others."""
        self.allowed[waiting] = tuple(dict.fromkeys((*self.allowed.get(waiting, ()), kind)))
        new = CommandRuling(check, act)
        old = self.rulings.get(kind, new)

        def check_either(state: State, seat: int, command: Command) -> Refusal | None:
            rule = (new if state.waiting == waiting else old).check
            return rule(state, seat, command) if rule else None

        def act_either(state: State, seat: int, command: Command, chance: Chance) -> None:
            (new if state.waiting == waiting else old).act(state, seat, command, chance)

        self.rulings[kind] = CommandRuling(check_either, act_either)
        if candidates:
            usual = self.candidates.get(kind, candidates)
            self.candidates[kind] = lambda state, seat: (candidates if state.waiting == waiting else usual)(state, seat)

    def allow_at_ease(self, kind: type[Command], check: Check, act: Act, candidates: Candidates | None = None) -> None:
        """Lets a player give a new command at their own roll or end."""
        self.allowed |= {"roll": (*self.allowed["roll"], kind), "end": (*self.allowed["end"], kind)}
        self.rulings[kind] = CommandRuling(check, act)
        if candidates:
            self.candidates[kind] = candidates

    def forbid(self, *kinds: type[Command]) -> None:
        self.off_turn = tuple(kind for kind in self.off_turn if kind not in kinds)
        self.allowed = {waiting: tuple(x for x in some if x not in kinds) for waiting, some in self.allowed.items()}
        self.rulings = {kind: ruling for kind, ruling in self.rulings.items() if kind not in kinds}

    def on_landing(self, kind: SquareKind, deal_with: Callable[[State, int, int, Chance], None]) -> None:
        """Says how a player deals with each square of this kind."""
        usual = self.land

        def land(state: State, seat: int, square: int, chance: Chance) -> None:
            (deal_with if state.board.squares[square].kind == kind else usual)(state, seat, square, chance)

        self.land = land

    def after(self, kind: type[Event], note: Callable[[State, Any], None]) -> None:
        """Has one more fact kept whenever an event of this kind is applied."""
        usual = self.apply[kind]

        def apply(state: State, event: Event) -> None:
            usual(state, event)
            note(state, event)

        self.apply[kind] = apply
