"""What districts earn, raise and are worth, and what becomes of them when their owner goes out (C6, C7, C11 to C16)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rentier.rules.chance import Chance
from rentier.rules.commands import Command, Mortgage
from rentier.rules.debt import owe
from rentier.rules.edition import Piece
from rentier.rules.events import BANK, DeedMoved, Mortgaged, PiecesPlaced, Redeemed
from rentier.rules.evolve import emit
from rentier.rules.mechanics.districts.sites import blocks_on, standing
from rentier.rules.mechanics.plain_mortgages import drop_transfer_interest
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State


def install(book: Rulebook) -> None:
    usual_exit, usual_forfeit = book.go_out, book.forfeit

    def go_out(state: State, seat: int, creditor: int, resigned: bool) -> None:
        if creditor == BANK:
            _clear_districts(state, seat)
        usual_exit(state, seat, creditor, resigned)

    def forfeit(state: State, seat: int) -> None:
        _clear_districts(state, seat)
        usual_forfeit(state, seat)

    book.go_out, book.forfeit = go_out, forfeit
    book.rent = lambda state, square, throw: rent_value(state, square)
    book.mortgage_value, book.redemption_price = rent_value, lambda state, square: state.city.loans[square]
    book.salary, book.credit, book.raise_cash, book.standing = _salary, _credit, _raise_cash, _standing
    drop_transfer_interest(book)
    book.on_landing("industry_tax", _industry_tax)
    book.after(Mortgaged, _lend)
    book.after(Redeemed, _cancel_loan)
    book.after(DeedMoved, _cancel_loan)
    book.wording.rules.append("A district's rent goes by its blocks. A mortgage pays that rent, and has no interest.")


def blocks_that_count(state: State, square: int) -> int:
    return len(standing(state, square, "industrial")) if standing(state, square, "hazard") else blocks_on(state, square)


def doubler(state: State, square: int, deeds: Sequence[int]) -> Piece | None:
    """The landmark that doubles the district's rent for the holder of these deeds."""
    for deed in deeds:
        for landmark in standing(state, deed, "tower", "skyscraper"):
            if landmark.kind == "tower" or deed in state.board.group[square]:
                return landmark
    return None


def rent_value(state: State, square: int) -> int:
    """Of a district that a player holds, mortgaged or not."""
    deeds = state.players[state.owner[square]].deeds
    return _rent_among(state, square, _with_landmarks(state, deeds))


def _with_landmarks(state: State, deeds: Sequence[int]) -> list[int]:
    return [deed for deed in deeds if deed in state.city.pieces and standing(state, deed, "tower", "skyscraper")]


def _rent_among(state: State, square: int, deeds: Sequence[int]) -> int:
    return state.board.squares[square].rents[blocks_that_count(state, square)] * (
        2 if doubler(state, square, deeds) else 1
    )


def _credit(state: State, seat: int, deeds: Sequence[int]) -> int:
    landmarks = _with_landmarks(state, deeds)
    return sum([_rent_among(state, deed, landmarks) for deed in deeds if not state.mortgaged[deed]])


def _standing(state: State, seat: int) -> tuple[int, int]:
    player = state.players[seat]
    return player.cash + _credit(state, seat, player.deeds), player.cash


def _salary(state: State, seat: int) -> int:
    deeds = state.players[seat].deeds
    return state.options.salary + sum([piece.salary for deed in deeds for piece in standing(state, deed, "stadium")])


def _raise_cash(state: State, seat: int) -> Command:
    loose = [deed for deed in state.players[seat].deeds if not state.mortgaged[deed]]
    return Mortgage(min(loose, key=lambda deed: rent_value(state, deed)))


def _industry_tax(state: State, seat: int, square: int, chance: Chance) -> None:
    if any(standing(state, deed, "industrial") for deed in state.players[seat].deeds):
        owe(state, seat, BANK, state.board.squares[square].tax, "tax", square)


def _lend(state: State, event: Mortgaged) -> None:
    state.city = replace(state.city, loans={**state.city.loans, event.square: rent_value(state, event.square)})


def _cancel_loan(state: State, event: Redeemed | DeedMoved) -> None:
    if event.square in state.city.loans and not state.mortgaged[event.square]:
        state.city = replace(state.city, loans={x: loan for x, loan in state.city.loans.items() if x != event.square})


def _clear_districts(state: State, seat: int) -> None:
    for deed in state.players[seat].deeds:
        for id_, count in Counter(state.city.pieces.get(deed, ())).items():
            if state.board.pieces[id_].kind != "railroad":
                emit(state, PiecesPlaced(seat, deed, id_, -count))
