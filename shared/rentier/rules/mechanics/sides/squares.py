"""The squares and cards that treat the two sides differently (A9 to A11)."""

from rentier.rules.chance import Chance
from rentier.rules.debt import owe, pay
from rentier.rules.edition import Card
from rentier.rules.events import BANK, Purpose, Thrown
from rentier.rules.evolve import emit
from rentier.rules.mechanics.sides.buildings import steps_built
from rentier.rules.mechanics.sides.deeds import collects, is_monopolist
from rentier.rules.movement import draw
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Charge, Debt

PROPERTY_PERCENT = 10


def install(book: Rulebook) -> None:
    book.on_landing("income_tax", _income_tax)
    book.on_landing("foundation", _foundation)
    book.on_landing(
        "side_card", lambda state, seat, square, chance: draw(state, seat, state.players[seat].side or "", chance)
    )
    book.effects |= {"pay_each": _with_each_rival, "collect_each": _with_each_rival, "side_collects": _side_collects}
    book.effects |= {"gamble": _gamble, "nothing": lambda state, seat, card, chance: None}
    book.wording.reasons["foundation"] = "at {}"
    book.wording.purposes |= {"gamble": " for the card", "foundation": " for a grant"}


def cash_percent(state: State, seat: int) -> int:
    """How much of their cash is taxed, and counts towards their worth in a game that is stopped."""
    return 20 if is_monopolist(state, seat) else 10


def taxed_property(state: State, seat: int) -> int:
    squares, deeds = state.board.squares, state.players[seat].deeds
    return sum(
        squares[x].price + steps_built(state, x) * squares[x].house_price for x in deeds if not state.mortgaged[x]
    )


def _income_tax(state: State, seat: int, square: int, chance: Chance) -> None:
    hundredths = state.players[seat].cash * cash_percent(state, seat) + taxed_property(state, seat) * PROPERTY_PERCENT
    owe(state, seat, BANK, min(state.board.squares[square].tax, hundredths // 100), "tax", square)


def _foundation(state: State, seat: int, square: int, chance: Chance) -> None:
    printed = state.board.squares[square]
    if is_monopolist(state, seat):
        owe(state, seat, BANK, printed.tax, "foundation", square)
    elif (face := _throw(state, seat, state.edition.dice[:1], "foundation", chance)) <= len(printed.grants):
        pay(state, BANK, seat, printed.grants[face - 1], "foundation", square)


def _throw(state: State, seat: int, dice: tuple[int, ...], purpose: Purpose, chance: Chance) -> int:
    thrown = chance.throw(seat, dice)
    emit(state, Thrown(seat, thrown, purpose))
    return sum(thrown)


def _touched(state: State, seat: int, card: Card) -> list[int]:
    return [each for each in state.seats_from(seat) if card.side in ("", state.players[each].side)]


def _with_each_rival(state: State, seat: int, card: Card, chance: Chance) -> None:
    for rival in reversed(_touched(state, seat, card)):
        debtor, creditor = (seat, rival) if card.effect == "pay_each" else (rival, seat)
        if rival != seat and collects(state, creditor):
            state.pending.append(Charge(Debt(debtor, creditor, card.amount, "card")))


def _side_collects(state: State, seat: int, card: Card, chance: Chance) -> None:
    for each in _touched(state, seat, card):
        if collects(state, each):
            pay(state, BANK, each, card.amount, "card")


def _gamble(state: State, seat: int, card: Card, chance: Chance) -> None:
    if _throw(state, seat, state.edition.dice, "gamble", chance) >= card.minimum:
        pay(state, BANK, seat, card.amount, "card")
