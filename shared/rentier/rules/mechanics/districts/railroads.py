"""Placing a railroad, and riding from one to another (C10)."""

from dataclasses import dataclass

from rentier.rules import movement
from rentier.rules.chance import Chance
from rentier.rules.commands import Choose, Decline
from rentier.rules.events import BANK, PiecesPlaced
from rentier.rules.evolve import emit
from rentier.rules.flow import at_once
from rentier.rules.mechanics.choosing import add_topic, menu_of_moves
from rentier.rules.mechanics.districts.sites import fit_refusal, piece_of, standing
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice, Step
from rentier.rules.wording import Menu, MenuItem


@dataclass(frozen=True, slots=True)
class _Ride(Step):
    """A player has dealt with a district that has a railroad."""

    seat: int


def install(book: Rulebook) -> None:
    book.on_landing("street", _land)
    book.steps[_Ride] = at_once(_offer_ride)
    add_topic(book, "railroad", _place, _menu_of_sites)
    add_topic(book, "ride", _ride, _menu_of_a_ride)
    book.wording.rules.append("Whoever lands on a district with a railroad may ride to another.")


def railroad_sites(state: State) -> tuple[int, ...]:
    railroad = piece_of(state, "railroad")
    return tuple(deed for deed in state.board.deeds if railroad and not fit_refusal(state, railroad, deed))


def offer_railroad(state: State, seat: int) -> None:
    sites = railroad_sites(state)
    state.pending.append(Choice(seat, "railroad", sites, sites[0]))


def _place(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None and (railroad := piece_of(state, "railroad")):
        emit(state, PiecesPlaced(choice.seat, square, railroad.id, 1))


def _land(state: State, seat: int, square: int, chance: Chance) -> None:
    if standing(state, square, "railroad"):
        state.pending.append(_Ride(seat))
    movement.land(state, seat, square, chance)


def _offer_ride(state: State, step: _Ride, chance: Chance) -> None:
    here = state.players[step.seat].at
    if stops := tuple(deed for deed in state.board.deeds if deed != here and standing(state, deed, "railroad")):
        state.pending.append(Choice(step.seat, "ride", stops, None, may_decline=True))


def _ride(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        state.rules.travel(state, choice.seat, movement.distance(state, choice.seat, square))
        movement.land(state, choice.seat, square, chance)


def _menu_of_sites(state: State, choice: Choice) -> Menu:
    items = []
    for site in choice.squares:
        owner = state.owner[site]
        whose = "the bank's" if owner == BANK else "yours" if owner == choice.seat else f"{state.players[owner].name}'s"
        label = f"Put it on {state.board.squares[site].name}"
        items.append(MenuItem(Choose(site), label, "railroad", square=site, notes=[whose]))
    return Menu("Where does the railroad go?", "It is free, and anybody who lands there may ride to another.", items)


def _menu_of_a_ride(state: State, choice: Choice) -> Menu:
    menu = menu_of_moves(
        "Ride the railroad?", "It is free, and you deal with the district that you reach.", state, choice
    )
    return menu._replace(items=[*menu.items, MenuItem(Decline(), "Stay here")])
