"""Moving, and dealing with the square (R4, R5, R14)."""

from typing import Final

from rentier.rules import jail
from rentier.rules.chance import Chance
from rentier.rules.debt import owe, pay
from rentier.rules.edition import Card
from rentier.rules.events import BANK, CardDrawn, Moved
from rentier.rules.evolve import emit
from rentier.rules.state import State
from rentier.rules.steps import Landing

# An edition can be written whose cards lead to more cards for a very long time, though never for ever.
CARDS_PER_TURN: Final = 30


def move(state: State, seat: int, squares: int, chance: Chance) -> None:
    """Goes forwards, or backwards if `squares` is negative, and deals with the square."""
    state.rules.land(state, seat, state.rules.travel(state, seat, squares), chance)


def total(dice: tuple[int, ...]) -> int:
    return dice[0] + dice[1] if len(dice) == 2 else sum(dice)  # compiled, a call of `sum` costs ten times as much


def distance(state: State, seat: int, square: int) -> int:
    """How far ahead the square is. The player's own is a whole lap away."""
    return (square - state.players[seat].at - 1) % state.board.size + 1


def travel(state: State, seat: int, squares: int) -> int:
    reach, size = state.players[seat].at + squares, state.board.size
    laps, square = reach // size, reach % size
    emit(state, Moved(seat, square))
    if laps > 0:
        state.rules.pass_go(state, seat, laps)
    return square


def pass_go(state: State, seat: int, laps: int) -> None:
    pay(state, BANK, seat, laps * state.rules.salary(state, seat), "salary")


def salary(state: State, seat: int) -> int:
    return state.options.salary


def land(state: State, seat: int, square: int, chance: Chance) -> None:
    if state.board.group[square]:
        rules = state.rules
        if state.owner[square] == BANK:
            rules.land_on_unowned(state, seat, square)
        elif rules.rent_is_due(state, seat, square):
            rules.charge_rent(state, seat, square, rules.rent(state, square, total(state.throw)))
        return
    kind = state.board.kinds[square]
    if kind == "card":
        draw(state, seat, state.board.squares[square].deck, chance)
    elif kind == "tax":
        owe(state, seat, BANK, state.board.squares[square].tax, "tax", square)
    elif kind == "go_to_jail":
        jail.arrest(state, seat, "square")


def land_at_last(state: State, landing: Landing, chance: Chance) -> None:
    if not state.players[landing.seat].out:
        state.rules.land(state, landing.seat, landing.square, chance)


def draw(state: State, seat: int, deck: str, chance: Chance) -> None:
    if state.draws < CARDS_PER_TURN:
        card = turn_up(state, seat, deck, chance)
        state.rules.effects[card.effect](state, seat, card, chance)


def turn_up(state: State, seat: int, deck: str, chance: Chance) -> Card:
    # Picking among the cards not yet seen is the same as one shuffle, and leaves no secret order to guard.
    card = state.board.cards[chance.draw(deck, state.unseen[deck] or state.bottom[deck][:1])]
    emit(state, CardDrawn(seat, card.id))
    return card
