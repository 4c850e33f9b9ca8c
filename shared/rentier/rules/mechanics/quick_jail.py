"""A stay in jail that ends at the next throw, by card or by fine (R52)."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Roll
from rentier.rules.flow import at_once
from rentier.rules.jail import buy_out
from rentier.rules.rulebook import Rulebook, Ruling
from rentier.rules.state import State
from rentier.rules.steps import Step


@dataclass(frozen=True, slots=True)
class _Throw(Step):
    seat: int


def install(book: Rulebook) -> None:
    usual = book.rulings[Roll]

    def roll(state: State, seat: int, command: Roll, chance: Chance) -> None:
        if state.players[seat].jailed:
            state.pending.append(_Throw(seat))
            buy_out(state, seat, chance)
        else:
            usual.act(state, seat, command, chance)

    def throw(state: State, step: _Throw, chance: Chance) -> None:
        if not state.players[step.seat].out:
            usual.act(state, step.seat, Roll(), chance)

    book.rulings[Roll] = Ruling(usual.check, roll)
    book.steps[_Throw] = at_once(throw)
