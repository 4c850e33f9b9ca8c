"""What the classic cards do (R14 to R16)."""

from collections.abc import Callable

from rentier.rules import jail
from rentier.rules.chance import Chance
from rentier.rules.debt import owe, pay
from rentier.rules.edition import Card
from rentier.rules.events import BANK, CardMoved
from rentier.rules.evolve import emit
from rentier.rules.movement import distance, move
from rentier.rules.state import State
from rentier.rules.steps import Charge, Debt, LandingByCard
from rentier.rules.wealth import pieces


def printed_amount(state: State, seat: int, card: Card) -> int:
    return card.amount


def hold(state: State, seat: int, card: Card, chance: Chance) -> None:
    emit(state, CardMoved(card.id, BANK, seat))


def _collect(state: State, seat: int, card: Card, chance: Chance) -> None:
    pay(state, BANK, seat, state.rules.card_amount(state, seat, card), "card")


def _pay(state: State, seat: int, card: Card, chance: Chance) -> None:
    owe(state, seat, BANK, state.rules.card_amount(state, seat, card), "card")


def _with_each_rival(state: State, seat: int, card: Card, chance: Chance) -> None:
    amount = state.rules.card_amount(state, seat, card)
    for rival in reversed(state.seats_from(seat)[1:]):
        debtor, creditor = (seat, rival) if card.effect == "pay_each" else (rival, seat)
        state.pending.append(Charge(Debt(debtor, creditor, amount, "card")))


def _repairs(state: State, seat: int, card: Card, chance: Chance) -> None:
    standing = [pieces(state, deed) for deed in state.players[seat].deeds if state.level[deed]]
    owe(state, seat, BANK, sum(houses * card.amount + hotels * card.per_hotel for houses, hotels in standing), "card")


def _go_to_nearest(state: State, seat: int, card: Card, chance: Chance) -> None:
    board, at = state.board, state.players[seat].at
    kind = card.effect.removeprefix("nearest_")
    ahead = next(n for n in range(1, board.size + 1) if board.squares[(at + n) % board.size].kind == kind)
    # It is on the stack before the move, so that whatever comes of passing Go comes first.
    state.pending.append(LandingByCard(seat, (at + ahead) % board.size, card.amount))
    state.rules.travel(state, seat, ahead)


def land_by_card(state: State, landing: LandingByCard, chance: Chance) -> None:
    rules, seat, square = state.rules, landing.seat, landing.square
    if rules.rent_is_due(state, seat, square):
        is_utility = state.board.squares[square].kind == "utility"
        base = rules.throw_for_rent(state, seat, chance) if is_utility else rules.rent(state, square, 0)
        rules.charge_rent(state, seat, square, landing.multiple * base)
    else:
        rules.land(state, seat, square, chance)


EFFECTS: dict[str, Callable[[State, int, Card, Chance], None]] = {
    "collect": _collect,
    "pay": _pay,
    "advance": lambda state, seat, card, chance: move(state, seat, distance(state, seat, card.square), chance),
    "back": lambda state, seat, card, chance: move(state, seat, -card.amount, chance),
    "nearest_station": _go_to_nearest,
    "nearest_utility": _go_to_nearest,
    "go_to_jail": lambda state, seat, card, chance: jail.arrest(state, seat, "card"),
    "jail_card": hold,
    "pay_each": _with_each_rival,
    "collect_each": _with_each_rival,
    "repairs": _repairs,
}
