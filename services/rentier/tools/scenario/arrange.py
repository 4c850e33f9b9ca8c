"""Builds a scenario's opening position."""

from rentier.errors import InputError
from rentier.rules.assembly import new_state
from rentier.rules.commands import Mortgage
from rentier.rules.edition_file import edition_from, load_edition, whole_table
from rentier.rules.events import BANK, BuildingsMoved, CardMoved, Mortgaged
from rentier.rules.evolve import evolve
from rentier.rules.invariants import violations
from rentier.rules.position import Position
from rentier.rules.presets import preset
from rentier.rules.refusals import SetupError
from rentier.rules.state import State
from rentier.tools.scenario.file import Holdings, Scenario
from rentier.tools.scenario.pieces import give_deed, give_sides, give_tower, place_pieces, record_loans, unreachable


def arrange(scenario: Scenario) -> State:
    """The position before the game starts. One that the rules could not reach is an `InputError`."""
    named = scenario.edition
    # TOML has no way to write None.
    changes = {key: None if value == "none" else value for key, value in scenario.options.items()}
    try:
        edition = load_edition(named) if isinstance(named, str) else edition_from(whole_table(named))
        state = new_state(list(scenario.players), edition, preset(scenario.rules, edition, **changes))
    except SetupError as error:
        raise InputError(str(error).removesuffix(".")) from None
    _check_deal(state, scenario.deal)
    if scenario.turn is not None and scenario.turn not in scenario.players:
        raise InputError(f"turn: there is no player {scenario.turn!r}")
    give_sides(state, scenario)
    for seat, holdings in enumerate(scenario.players.values()):
        player = state.players[seat]
        player.cash = player.cash if holdings.cash is None else holdings.cash
        player.at, player.jailed, player.jail_throws = holdings.at, holdings.jailed, holdings.jail_throws
        _give_deeds(state, seat, holdings)
        _give_buildings(state, seat, holdings)
        _give_token(state, seat, holdings)
        _give_cards(state, seat, holdings)
    place_pieces(state, scenario)
    for seat, holdings in enumerate(scenario.players.values()):
        for deed in holdings.mortgaged:
            evolve(state, Mortgaged(seat, deed))
    record_loans(state, scenario)
    _lay_out(state, scenario)
    for violation in violations(state):
        raise unreachable(violation)
    if state.rules.winner and (winner := state.rules.winner(state)) is not None:
        raise unreachable(f"{state.players[winner].name} has won already")
    return state


def _lay_out(state: State, scenario: Scenario) -> None:
    if scenario.pot and not state.options.parking_pot:
        raise InputError("pot: these rules have no parking_pot")
    state.pot = scenario.pot
    if scenario.fortunes is not None:
        streets = set(Position(state).fortunes)
        if not state.edition.street_deck:
            raise InputError("fortunes: this edition has no street_deck")
        for square in scenario.fortunes:
            if square not in streets:
                raise InputError(f"fortunes: square {square} is not a street")
        state.visited = frozenset(streets.difference(scenario.fortunes))


def _check_deal(state: State, deal: list[int | str]) -> None:
    if any(isinstance(each, int) for each in deal) and not state.options.dealt_deeds:
        raise InputError("deal: these rules deal no deeds")
    if any(isinstance(each, str) for each in deal) and not state.edition.dealt_cards:
        raise InputError("deal: these rules deal no cards")


def _give_deeds(state: State, seat: int, holdings: Holdings) -> None:
    give_tower(state, seat, holdings)
    for deed in holdings.deeds:
        give_deed(state, seat, deed)
    for square in (*holdings.mortgaged, *holdings.hotels, *holdings.houses):
        if square not in holdings.deeds:
            raise unreachable(f"square {square} is not among the deeds of {state.players[seat].name}")
    if (holdings.mortgaged or holdings.hotels or holdings.houses) and Mortgage not in state.rules.rulings:
        raise unreachable("this edition has no mortgages or buildings")
    if (holdings.hotels or holdings.houses) and not state.edition.has_houses:
        raise unreachable("this edition has no houses or hotels")


def _give_buildings(state: State, seat: int, holdings: Holdings) -> None:
    for square, count in holdings.houses.items():
        if not 0 <= count <= state.options.houses_per_hotel:
            raise unreachable(f"square {square} cannot have {count} houses")
        evolve(state, BuildingsMoved(seat, square, count, 0))
    for square in holdings.hotels:
        evolve(state, BuildingsMoved(seat, square, 0, 1))


def _give_token(state: State, seat: int, holdings: Holdings) -> None:
    player = state.players[seat]
    if holdings.lapped and "laps" not in state.rules.mechanics:
        raise InputError(f"players.{player.name}.lapped: these rules have neither speed_die nor lap_before_buying")
    player.level, player.lapped = holdings.level, holdings.lapped


def _give_cards(state: State, seat: int, holdings: Holdings) -> None:
    for name in (*holdings.cards, *holdings.kept):
        card = state.board.cards.get(name)
        if card is None or (card.effect == "jail_card") != (name in holdings.cards):
            raise unreachable(f"{name!r} is not a {'jail card' if name in holdings.cards else 'card to keep'}")
        if not card.is_kept and card.seat != seat + 1:
            raise unreachable(f"{name!r} is not a card that {state.players[seat].name} could keep")
        if name not in state.unseen[card.deck]:
            raise unreachable(f"the card {name!r} is held twice")
        state.unseen[card.deck] = tuple(other for other in state.unseen[card.deck] if other != name)
        evolve(state, CardMoved(name, BANK, seat))
