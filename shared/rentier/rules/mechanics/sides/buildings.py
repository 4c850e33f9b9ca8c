"""Building and selling, street by street (A6).

The apartment is the classic hotel, so a monopolist's street goes from the level of three houses to that of a hotel.
"""

from collections.abc import Iterator, Sequence

from rentier.rules import commands as c
from rentier.rules.buildings import street_refusal
from rentier.rules.chance import Chance
from rentier.rules.debt import pay
from rentier.rules.edition import one
from rentier.rules.engine import check
from rentier.rules.events import BANK, BuildingsMoved
from rentier.rules.evolve import emit
from rentier.rules.mechanics.sides.deeds import in_monopoly, is_monopolist
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import CommandRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.wealth import cash_refusal, pieces
from rentier.rules.wording import MenuItem


def install(book: Rulebook) -> None:
    book.rulings |= {
        c.Build: CommandRuling(_build_refusal, _build),
        c.Sell: CommandRuling(_sell_refusal, _sell),
        c.SellGroup: CommandRuling(_sell_group_refusal, _sell_group),
    }
    book.candidates |= {
        c.Build: lambda state, seat: map(c.Build, _sites(state, seat)),
        c.Sell: lambda state, seat: map(c.Sell, _built(state, seat)),
        c.SellGroup: lambda state, seat: map(c.SellGroup, state.players[seat].deeds if _built(state, seat) else ()),
    }
    book.off_turn = tuple(kind for kind in book.off_turn if kind is not c.Build)
    book.sites, book.credit, book.raise_cash, book.deed_violations = _sites, _credit, _raise_cash, _violations
    book.wording.rules.append("A competitor builds on any street of theirs, and a monopolist only in a monopoly.")
    book.wording.menus.append(lambda state, seat, menu: menu._replace(items=[_revised(state, x) for x in menu.items]))


def steps_built(state: State, square: int) -> int:
    """How often the street's `house_price` has been paid."""
    return min(state.level[square], _most_houses(state, state.owner[square]) + 1) if state.level[square] else 0


def clear(state: State, seat: int, square: int, *, refund: bool) -> None:
    if state.level[square]:
        (houses, hotels), proceeds = pieces(state, square), _proceeds(state, square)
        emit(state, BuildingsMoved(seat, square, -houses, -hotels))
        pay(state, BANK, seat, proceeds * refund, "building_sale", square)


def _most_houses(state: State, seat: int) -> int:
    return state.options.houses_per_hotel - is_monopolist(state, seat)


def _proceeds(state: State, square: int) -> int:
    return steps_built(state, square) * (state.board.squares[square].house_price // 2)


def _built(state: State, seat: int) -> list[int]:
    return [deed for deed in state.players[seat].deeds if state.level[deed]]


def _built_in_group(state: State, square: int) -> list[int]:
    return [street for street in _built(state, state.owner[square]) if street in state.board.group[square]]


def _sites(state: State, seat: int) -> list[int]:
    return [deed for deed in state.players[seat].deeds if _is_site(state, seat, deed)]


def _is_site(state: State, seat: int, square: int) -> bool:
    if state.board.squares[square].kind != "street" or state.mortgaged[square] or pieces(state, square)[1]:
        return False
    return not is_monopolist(state, seat) or in_monopoly(state, square)


def _build_refusal(state: State, seat: int, command: c.Build) -> Refusal | None:
    square = command.square
    if refusal := street_refusal(state, seat, square):
        return refusal
    printed = state.board.squares[square]
    if _is_site(state, seat, square):
        return cash_refusal(state, seat, printed.house_price)
    if state.mortgaged[square]:
        return Refusal(Code.MORTGAGED, f"{printed.name} is mortgaged (A6).")
    if state.level[square]:
        return Refusal(Code.FULLY_BUILT, f"{printed.name} already has its {state.edition.piece_name('hotel')} (A6).")
    return Refusal(Code.GROUP_INCOMPLETE, f"{printed.name} is not in a monopoly of yours (A4, A6).")


def _build(state: State, seat: int, command: c.Build, chance: Chance) -> None:
    square, most = command.square, _most_houses(state, seat)
    pay(state, seat, BANK, state.board.squares[square].house_price, "building", square)
    emit(state, BuildingsMoved(seat, square, *((-most, 1) if state.level[square] == most else (1, 0))))


def _sell_refusal(state: State, seat: int, command: c.Sell) -> Refusal | None:
    if refusal := street_refusal(state, seat, command.square):
        return refusal
    name = state.board.squares[command.square].name
    return None if state.level[command.square] else Refusal(Code.NO_BUILDINGS, f"{name} has no building (A6).")


def _sell(state: State, seat: int, command: c.Sell, chance: Chance) -> None:
    square = command.square
    emit(
        state, BuildingsMoved(seat, square, *((_most_houses(state, seat), -1) if pieces(state, square)[1] else (-1, 0)))
    )
    pay(state, BANK, seat, state.board.squares[square].house_price // 2, "building_sale", square)


def _sell_group_refusal(state: State, seat: int, command: c.SellGroup) -> Refusal | None:
    if refusal := street_refusal(state, seat, command.square):
        return refusal
    if _built_in_group(state, command.square):
        return None
    name = state.board.squares[command.square].name
    return Refusal(Code.NO_BUILDINGS, f"You have no buildings in the group of {name} (A6).")


def _sell_group(state: State, seat: int, command: c.SellGroup, chance: Chance) -> None:
    for street in _built_in_group(state, command.square):
        clear(state, seat, street, refund=True)


def _credit(state: State, seat: int, deeds: Sequence[int]) -> int:
    return sum(_proceeds(state, x) + state.board.squares[x].mortgage for x in deeds if not state.mortgaged[x])


def _raise_cash(state: State, seat: int) -> c.Command:
    squares = state.board.squares
    if loose := [deed for deed in state.players[seat].deeds if check(state, seat, c.Mortgage(deed)) is None]:
        return c.Mortgage(min(loose, key=lambda deed: squares[deed].mortgage))
    return c.Sell(min(_built(state, seat), key=lambda deed: squares[deed].house_price))


def _violations(state: State) -> Iterator[str]:
    for square, printed in enumerate(state.board.squares):
        owner, level = state.owner[square], state.level[square]
        if state.mortgaged[square] and (owner == BANK or level):
            yield f"{printed.name} is mortgaged, but is built on or has no owner"
        if not level:
            continue
        if printed.kind != "street" or owner == BANK or not 0 < level <= state.options.houses_per_hotel + 1:
            yield f"{printed.name} cannot have those buildings"
        elif pieces(state, square)[0] > _most_houses(state, owner):
            yield f"{printed.name} has more houses than a monopolist may build"
        elif is_monopolist(state, owner) and not in_monopoly(state, square):
            yield f"{printed.name} is built on, outside a monopoly"


def _revised(state: State, item: MenuItem) -> MenuItem:
    match item.command:
        case c.Build(square):
            piece = "hotel" if state.level[square] == _most_houses(state, state.owner[square]) else "house"
            return item._replace(
                label=f"Build {one(state.edition.piece_name(piece))} on {state.board.squares[square].name}"
            )
        case c.SellGroup(square):
            proceeds = sum(_proceeds(state, street) for street in _built_in_group(state, square))
            return item._replace(label=item.label.replace("all the", "all your", 1), cash=proceeds)
    return item
