"""What the cards of a tower game do, but for those that are played in reply (E11)."""

from functools import partial

from rentier.rules.chance import Chance
from rentier.rules.debt import pay
from rentier.rules.edition import Card
from rentier.rules.events import BANK
from rentier.rules.mechanics.choosing import add_topic, add_up_to, go_there, menu_of_moves, shortened
from rentier.rules.mechanics.towers.targeting import AIMS, aim_at_a_rival, rivals_for
from rentier.rules.mechanics.towers.tiles import lose_top, move_tile, value
from rentier.rules.movement import move
from rentier.rules.pieces import stock
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Aim, Choice
from rentier.rules.wording import Menu

MOVING_EFFECTS = frozenset({"advance", "back", "forward", "up_to", "anywhere", "go_to_jail"})


def install(book: Rulebook) -> None:
    book.effects |= {"free_tile": _free_tile, "anywhere": _anywhere, "crash": _crash, "tallest": _tallest}
    book.effects["forward"] = lambda state, seat, card, chance: move(state, seat, card.amount, chance)
    book.effects |= {aim: partial(_aim, aim) for aim in AIMS}
    add_up_to(book)
    add_topic(book, "anywhere", go_there, _menu_of_anywhere)


def has_a_target(state: State, seat: int, card: Card) -> bool:
    for aim in AIMS:
        if card.effect == aim:
            return bool(rivals_for(state, seat, aim))
    match card.effect:
        case "free_tile":
            return stock(state, state.board.squares[card.square].pieces[0]) > 0
        case "crash":
            return bool(rivals_for(state, seat, "take_top"))
        case "tallest":
            return any(player.tower for player in state.players)
    return True


def _aim(aim: Aim, state: State, seat: int, card: Card, chance: Chance) -> None:
    aim_at_a_rival(state, seat, aim, card.amount)


def _free_tile(state: State, seat: int, card: Card, chance: Chance) -> None:
    if has_a_target(state, seat, card):
        move_tile(state, state.board.squares[card.square].pieces[0], BANK, seat)


def _anywhere(state: State, seat: int, card: Card, chance: Chance) -> None:
    squares = tuple(square for square in range(state.board.size) if square != state.players[seat].at)
    state.pending.append(Choice(seat, "anywhere", squares, squares[0]))


def _crash(state: State, seat: int, card: Card, chance: Chance) -> None:
    for rival in state.seats_from(seat)[1:]:
        lose_top(state, rival, BANK, "card")


def _tallest(state: State, seat: int, card: Card, chance: Chance) -> None:
    pay(state, BANK, seat, max(value(state, each) for each in state.seats_from(seat)), "card")


def _menu_of_anywhere(state: State, choice: Choice) -> Menu:
    return shortened(state, choice, menu_of_moves("Where to?", "Your card takes you to any square.", state, choice))
