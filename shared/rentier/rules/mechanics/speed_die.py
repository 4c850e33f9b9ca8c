"""The third die, with its bus and its tycoon (R42)."""

from dataclasses import dataclass
from functools import partial

from rentier.rules.chance import Chance
from rentier.rules.events import BANK, Thrown, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.flow import at_once
from rentier.rules.mechanics.choosing import add_topic, go_there, menu_of_moves, shortened
from rentier.rules.movement import move
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Step
from rentier.rules.turn import survives_double
from rentier.rules.wording import Menu

FACES = ("1", "2", "3", "bus", "tycoon", "tycoon")
_BUS = 4


@dataclass(frozen=True, slots=True)
class _Tycoon(Step):
    """The player goes on to a second square, once the first is dealt with."""

    seat: int


def install(book: Rulebook) -> None:
    usual_throw, usual_rent = book.follow_throw, book.throw_for_rent

    def follow_throw(state: State, seat: int, dice: tuple[int, ...], chance: Chance) -> None:
        player = state.players[seat]
        (_follow_three if player.lapped and not player.jailed else usual_throw)(state, seat, dice, chance)

    def throw_for_rent(state: State, seat: int, chance: Chance) -> int:
        white = usual_rent(state, seat, chance)
        face = _throw(state, seat, chance) if state.players[seat].lapped else 0
        return white + (face if face < _BUS else 0)

    book.follow_throw, book.throw_for_rent = follow_throw, throw_for_rent
    book.steps[_Tycoon] = at_once(_follow_tycoon)
    book.after(TurnBegan, _clear_face)
    add_topic(book, "triple", go_there, _menu_of_a_triple)
    add_topic(
        book, "bus", _ride, partial(menu_of_moves, "Where does the bus stop?", "Move by either white die, or by both.")
    )
    book.wording.rules.append("After their first lap, players also throw the speed die, with its bus and its tycoon.")


def _clear_face(state: State, event: TurnBegan) -> None:
    state.speed_face = 0


def _throw(state: State, seat: int, chance: Chance) -> int:
    thrown = chance.throw(seat, (len(FACES),))
    emit(state, Thrown(seat, thrown, "speed"))
    return thrown[0]


def _follow_three(state: State, seat: int, white: tuple[int, ...], chance: Chance) -> None:
    state.speed_face = face = _throw(state, seat, chance)
    if face < _BUS:
        state.throw = (*white, face)
    at, size, total = state.players[seat].at, state.board.size, sum(state.throw)
    if white[0] == white[1] == face < _BUS:
        state.pending.append(Choice(seat, "triple", tuple(range(size)), (at + total) % size))
    elif white[0] == white[1] and not survives_double(state, seat):
        return
    elif face == _BUS:
        stops = dict.fromkeys((at + steps) % size for steps in sorted((*white, total)))
        state.pending.append(Choice(seat, "bus", tuple(stops), (at + total) % size))
    else:
        if face > _BUS:
            state.pending.append(_Tycoon(seat))
        move(state, seat, total, chance)


def _ride(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    """On a small board two of the three distances can end on one square, and the longer is then taken."""
    at, size = state.players[choice.seat].at, state.board.size
    move(state, choice.seat, max(n for n in (*state.throw, sum(state.throw)) if (at + n) % size == square), chance)


def _follow_tycoon(state: State, step: _Tycoon, chance: Chance) -> None:
    player, board = state.players[step.seat], state.board
    if player.out or player.jailed:
        return
    ahead = {(deed - player.at) % board.size: deed for deed in board.deeds if deed != player.at}
    for_sale = [steps for steps, deed in ahead.items() if state.owner[deed] == BANK]
    if stops := for_sale or [steps for steps, deed in ahead.items() if state.rules.rent_is_due(state, step.seat, deed)]:
        move(state, step.seat, min(stops), chance)


def _menu_of_a_triple(state: State, choice: Choice) -> Menu:
    return shortened(
        state, choice, menu_of_moves("Three of a kind: where to?", "Go forwards to any square.", state, choice)
    )
