"""The cards that act on districts (C15)."""

from functools import partial

from rentier.rules.chance import Chance
from rentier.rules.commands import Choose
from rentier.rules.debt import owe
from rentier.rules.edition import Card
from rentier.rules.events import BANK, PiecesPlaced
from rentier.rules.evolve import emit
from rentier.rules.mechanics.choosing import add_topic
from rentier.rules.mechanics.districts.sites import blocks_on, fit_refusal, in_words, piece_of, standing
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Topic
from rentier.rules.wording import Menu, MenuItem


def install(book: Rulebook) -> None:
    book.effects |= {"repairs": _repairs, "quake": _quake, "free_block": _free_block, "clear_hazard": _clear_hazard}
    add_topic(book, "free_block", _place_block, partial(_menu, "Where does the free block go?", "Build on"))
    add_topic(book, "clear_hazard", _remove_hazard, partial(_menu, "Which hazard goes?", "Clear"))


def blocks_held(state: State, seat: int) -> int:
    return sum([blocks_on(state, deed) for deed in state.players[seat].deeds])


def _repairs(state: State, seat: int, card: Card, chance: Chance) -> None:
    owe(state, seat, BANK, card.amount * blocks_held(state, seat), "card")


def _quake(state: State, seat: int, card: Card, chance: Chance) -> None:
    if blocks_held(state, seat):
        district = max(state.players[seat].deeds, key=partial(blocks_on, state))
        block = (standing(state, district, "residential") or standing(state, district, "industrial"))[0]
        emit(state, PiecesPlaced(seat, district, block.id, -1))


def _free_block(state: State, seat: int, card: Card, chance: Chance) -> None:
    if block := piece_of(state, "residential"):
        deeds = state.players[seat].deeds
        _ask(
            state, seat, "free_block", [x for x in deeds if not state.mortgaged[x] and not fit_refusal(state, block, x)]
        )


def _clear_hazard(state: State, seat: int, card: Card, chance: Chance) -> None:
    _ask(state, seat, "clear_hazard", [deed for deed in state.players[seat].deeds if standing(state, deed, "hazard")])


def _ask(state: State, seat: int, topic: Topic, districts: list[int]) -> None:
    if districts:
        dearest = max(districts, key=lambda district: state.board.squares[district].price)
        state.pending.append(Choice(seat, topic, tuple(districts), dearest))


def _place_block(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None and (block := piece_of(state, "residential")):
        emit(state, PiecesPlaced(choice.seat, square, block.id, 1))


def _remove_hazard(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        emit(state, PiecesPlaced(choice.seat, square, standing(state, square, "hazard")[0].id, -1))


def _menu(question: str, verb: str, state: State, choice: Choice) -> Menu:
    squares = state.board.squares
    items = [
        MenuItem(Choose(site), f"{verb} {squares[site].name}", verb.lower(), square=site, notes=in_words(state, site))
        for site in choice.squares
    ]
    return Menu(question, "It costs nothing.", items)
