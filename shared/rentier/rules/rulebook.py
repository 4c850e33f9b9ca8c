"""The points at which one game's rules can differ from another's.

The engine reaches each of them through `state.rules`. `assembly` fills them in with the classic rulings, and each
module of `mechanics` then replaces or wraps the few that it changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from rentier.rules.chance import Chance
from rentier.rules.commands import Command
from rentier.rules.edition import Card
from rentier.rules.events import Bidder, Ending, Event, Lot, TurnBegan
from rentier.rules.refusals import Refusal
from rentier.rules.steps import Choice

if TYPE_CHECKING:
    from rentier.rules.state import State

Waiting = Literal["roll", "buy", "auction", "place", "debt", "offer", "mortgages", "end", "over", "choose", "upgrade"]
Kinds = tuple[type[Command], ...]
Awaited = tuple[Waiting, int] | None
Check = Callable[["State", int, Any], Refusal | None]
Act = Callable[["State", int, Any, Chance], None]
# Does the top step and removes it, or leaves it and says whose decision it needs.
TakeStep = Callable[["State", Any, Chance], Awaited]


class Ruling(NamedTuple):
    check: Check | None
    act: Act


@dataclass(slots=True, kw_only=True, eq=False)
class Rulebook:
    """Shared by every game that has the same mechanics, so it holds no figures and no state."""

    mechanics: tuple[str, ...]
    assemble: Callable[[tuple[str, ...]], Rulebook]

    allowed: dict[Waiting, Kinds]  # to the player who is awaited
    off_turn: Kinds  # to everybody, between turns
    open_to: Callable[[State, int], Kinds]
    rulings: dict[type[Command], Ruling]
    apply: dict[type[Event], Callable[[State, Any], None]]
    steps: dict[type, TakeStep]
    effects: dict[str, Callable[[State, int, Card, Chance], None]]
    choices: dict[str, Callable[[State, Choice, int | None, Chance], None]] = field(default_factory=dict)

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
        new = Ruling(check, act)
        old = self.rulings.get(kind, new)

        def check_either(state: State, seat: int, command: Command) -> Refusal | None:
            rule = (new if state.waiting == waiting else old).check
            return rule(state, seat, command) if rule else None

        def act_either(state: State, seat: int, command: Command, chance: Chance) -> None:
            (new if state.waiting == waiting else old).act(state, seat, command, chance)

        self.rulings[kind] = Ruling(check_either, act_either)

    def after(self, kind: type[Event], note: Callable[[State, Any], None]) -> None:
        """Has one more fact kept whenever an event of this kind is applied."""
        usual = self.apply[kind]

        def apply(state: State, event: Event) -> None:
            usual(state, event)
            note(state, event)

        self.apply[kind] = apply
