"""Cards that let a player choose where to go (R54, R55)."""

from dataclasses import dataclass
from functools import partial

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline
from rentier.rules.edition import Card
from rentier.rules.events import BANK, CardDrawn, CardMoved, DeedMoved, Event, TurnBegan
from rentier.rules.evolve import emit
from rentier.rules.flow import at_once
from rentier.rules.jail import buy_out
from rentier.rules.mechanics.choosing import add_topic, add_up_to, go_there, menu_of_moves, squares_ahead
from rentier.rules.movement import distance, draw
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Step
from rentier.rules.wording import Menu, MenuItem, Why


@dataclass(frozen=True, slots=True)
class _SeatCardTurn(Step):
    """A player's turn begins with the seat card that they were handed."""

    seat: int
    card: str


@dataclass(frozen=True, slots=True)
class _FreeLanding(Step):
    """A player has reached a free square, and is done with whatever came of passing Go."""

    seat: int
    square: int


def install(book: Rulebook) -> None:
    usual = book.begin_turn

    def begin_turn(state: State, began: TurnBegan) -> None:
        usual(state, began)
        held = [card for card in state.players[began.seat].kept if state.board.cards[card].effect == "seat_card"]
        state.pending += [_SeatCardTurn(began.seat, card) for card in held[:1]]

    book.begin_turn = begin_turn
    book.steps |= {_SeatCardTurn: at_once(_play_seat_card), _FreeLanding: at_once(_take_free)}
    book.effects |= {"step_or_draw": _step_or_draw, "free_square": _free_square, "seat_card": _hand_on}
    add_up_to(book)
    add_topic(book, "step_or_draw", _step_or_draw_again, _menu_of_a_step)
    gift = "Which square is your present?", "A deed of the bank's is yours for nothing, and a rival's costs its rent."
    add_topic(book, "free_square", _go_for_free, partial(menu_of_moves, *gift, for_sale="free"))
    street = "Which street will you buy?", "Your card takes you there in place of a throw."
    add_topic(book, "seat_card", go_there, partial(menu_of_moves, *street))

    book.wording.rules.append("Some cards let a player choose where to go.")
    book.wording.cards["seat_card"] = "pick-a-street card"
    book.wording.explanations.append(_explain)


def _step_or_draw(state: State, seat: int, card: Card, chance: Chance) -> None:
    squares = squares_ahead(state, seat, 1)
    state.pending.append(Choice(seat, "step_or_draw", squares, squares[0], may_decline=True))


def _step_or_draw_again(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is None:
        draw(state, choice.seat, state.board.squares[state.players[choice.seat].at].deck, chance)
    else:
        go_there(state, choice, square, chance)


def _free_square(state: State, seat: int, card: Card, chance: Chance) -> None:
    board = state.board
    squares = tuple(deed for deed in board.deeds if board.squares[deed].group in card.groups) or (card.square,)
    best = min(squares, key=lambda deed: (state.owner[deed] != BANK, state.owner[deed] != seat))
    state.pending.append(Choice(seat, "free_square", squares, best))


def _go_for_free(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        state.pending.append(_FreeLanding(choice.seat, square))
        state.rules.travel(state, choice.seat, distance(state, choice.seat, square))


def _take_free(state: State, step: _FreeLanding, chance: Chance) -> None:
    if state.owner[step.square] == BANK:
        emit(state, DeedMoved(step.square, BANK, step.seat))
    state.rules.land(state, step.seat, step.square, chance)


def _hand_on(state: State, seat: int, card: Card, chance: Chance) -> None:
    if card.seat - 1 in state.seats_from(0):
        emit(state, CardMoved(card.id, BANK, card.seat - 1))
    draw(state, seat, card.deck, chance)


def _play_seat_card(state: State, step: _SeatCardTurn, chance: Chance) -> None:
    seat, board = step.seat, state.board
    emit(state, CardMoved(step.card, seat, BANK))
    if free := tuple(
        deed for deed in board.deeds if state.owner[deed] == BANK and board.squares[deed].kind == "street"
    ):
        state.stage = "end"
        state.pending.append(Choice(seat, "seat_card", free, min(free, key=lambda deed: board.squares[deed].price)))
        if state.players[seat].jailed:
            buy_out(state, seat, chance)


def _menu_of_a_step(state: State, choice: Choice) -> Menu:
    menu = menu_of_moves("One step, or another card?", "Move on by one square, or stay and draw again.", state, choice)
    return menu._replace(items=[*menu.items, MenuItem(Decline(), "Draw another card")])


def _explain(state: State, event: Event, usual: Why) -> Why:
    if isinstance(event, CardDrawn | CardMoved) and state.board.cards[event.card].effect == "seat_card":
        is_handed_on = isinstance(event, CardMoved) and event.giver == BANK
        return "it is for that player's next turn" if is_handed_on else usual[0], 55 if usual[1] == 14 else usual[1]
    return usual
