"""Monopolies, and the rents, mortgages and trades that depend on them (A4, A5, A7, A8)."""

from collections.abc import Collection

from rentier.rules import commands as c
from rentier.rules import mortgage, trade
from rentier.rules.chance import Chance
from rentier.rules.mechanics.plain_mortgages import drop_transfer_interest
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import CommandRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.wealth import deed_refusal

_STREETS_IN_A_MONOPOLY = 2


def install(book: Rulebook) -> None:
    usual_due, usual_land = book.rent_is_due, book.land

    def rent_is_due(state: State, seat: int, square: int) -> bool:
        return usual_due(state, seat, square) and collects(state, state.owner[square])

    def land_on_utility(state: State, seat: int, square: int, chance: Chance) -> None:
        if rent_is_due(state, seat, square):
            state.rules.charge_rent(
                state, seat, square, rent(state, square, state.rules.throw_for_rent(state, seat, chance))
            )
        else:
            usual_land(state, seat, square, chance)

    book.rent, book.rent_is_due = rent, rent_is_due
    book.on_landing("utility", land_on_utility)
    book.is_tradable = lambda state, deed: not state.level[deed]
    book.rulings[c.Mortgage] = CommandRuling(_mortgage_refusal, mortgage.mortgage)
    book.rulings[c.Offer] = CommandRuling(_offer_refusal, trade.offer)
    drop_transfer_interest(book)
    book.wording.rules.append("A monopoly is two unmortgaged streets of a colour. A declined deed stays with the bank.")


def is_monopolist(state: State, seat: int) -> bool:
    return state.players[seat].side == "monopolist"


def collects(state: State, seat: int) -> bool:
    return not (state.players[seat].jailed and is_monopolist(state, seat))


def in_monopoly(state: State, square: int) -> bool:
    """For a street that a player holds."""
    owner = state.owner[square]
    return is_monopolist(state, owner) and _is_enough(state, square, state.players[owner].deeds)


def _is_enough(state: State, square: int, deeds: Collection[int]) -> bool:
    unmortgaged = [street for street in state.board.group[square] if street in deeds and not state.mortgaged[street]]
    return square in unmortgaged and len(unmortgaged) >= _STREETS_IN_A_MONOPOLY


def rent(state: State, square: int, throw: int) -> int:
    printed, owner = state.board.squares[square], state.owner[square]
    rents = printed.monopolist_rents if is_monopolist(state, owner) else printed.rents
    if printed.kind != "street":
        held = sum(state.owner[deed] == owner for deed in state.board.group[square])
        return rents[held - 1] * (throw if printed.kind == "utility" else 1)
    if level := state.level[square]:
        return rents[-1 if level > state.options.houses_per_hotel else level]
    return rents[0] * (2 if in_monopoly(state, square) else 1)


def _mortgage_refusal(state: State, seat: int, command: c.Mortgage) -> Refusal | None:
    others = [deed for deed in state.players[seat].deeds if deed != command.square]
    return mortgage.mortgage_refusal(state, seat, command) or _stranding_refusal(state, seat, others)


def _offer_refusal(state: State, seat: int, offer: c.Offer) -> Refusal | None:
    if refusal := trade.partner_refusal(state, seat, offer.to):
        return refusal
    for giver, bundle in ((seat, offer.give), (offer.to, offer.get)):
        for deed in bundle.deeds:
            if not deed_refusal(state, giver, deed) and state.level[deed]:
                return Refusal(Code.HAS_BUILDINGS, f"{state.board.squares[deed].name} has buildings (A7).")
    return (
        trade.offer_refusal(state, seat, offer)
        or _stranding_refusal(state, seat, trade.deeds_after(state, seat, offer.give, offer.get))
        or _stranding_refusal(state, offer.to, trade.deeds_after(state, offer.to, offer.get, offer.give))
    )


def _stranding_refusal(state: State, seat: int, deeds: Collection[int]) -> Refusal | None:
    """For what would leave the seat with only these deeds."""
    for street in deeds if is_monopolist(state, seat) else ():
        if state.level[street] and not _is_enough(state, street, deeds):
            name = state.board.squares[street].name
            return Refusal(Code.HAS_BUILDINGS, f"That would leave the buildings on {name} outside a monopoly (A7).")
    return None
