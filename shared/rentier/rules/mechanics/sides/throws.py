"""Doubles that earn one more throw at most, and a stay in jail that ends with the third turn (A2, A8)."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.events import Freed, StayedInJail, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.flow import at_once
from rentier.rules.jail import buy_out
from rentier.rules.movement import move
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Step


@dataclass(frozen=True, slots=True)
class _FineFallsDue(Step):
    """The player on turn has had all their tries at a double."""


def install(book: Rulebook) -> None:
    usual = book.begin_turn

    def begin_turn(state: State, began: TurnBegan) -> None:
        usual(state, began)
        if state.players[began.seat].jail_throws >= state.edition.jail_throws:
            state.pending.append(_FineFallsDue())

    book.begin_turn, book.follow_throw = begin_turn, _follow_throw
    book.steps[_FineFallsDue] = at_once(lambda state, step, chance: buy_out(state, state.turn, chance))
    book.wording.rules.append("Doubles earn one more throw in a turn, and never lead to jail.")


def _follow_throw(state: State, seat: int, dice: tuple[int, ...], chance: Chance) -> None:
    is_double = dice.count(dice[0]) == len(dice) > 1
    if state.players[seat].jailed:
        emit(state, Freed(seat, "doubles") if is_double else StayedInJail(seat))
        if not is_double:
            return
    if is_double and not state.doubles:
        state.doubles, state.stage = 1, "roll"
    move(state, seat, sum(dice), chance)
