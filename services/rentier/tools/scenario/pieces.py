"""Sets out what a scenario's opening position has of towers, sides and districts."""

from dataclasses import replace

from rentier.errors import InputError
from rentier.rules.events import BANK, DeedMoved, GroupCompleted, PieceMoved, PiecesPlaced, SideChosen
from rentier.rules.evolve import evolve
from rentier.rules.kinds import SIDES, Mechanic
from rentier.rules.pieces import BLOCKS_IN_A_PIECE, slots_filled
from rentier.rules.state import State
from rentier.tools.scenario.file import Holdings, Scenario


def unreachable(why: str) -> InputError:
    return InputError(f"the rules cannot reach this position: {why}")


def _require(state: State, mechanic: Mechanic, **keys: object) -> None:
    for key, value in keys.items():
        if value and mechanic not in state.edition.mechanics:
            raise InputError(f"{key}: this edition has no {mechanic}")


def give_deed(state: State, seat: int, deed: int) -> None:
    if deed not in state.board.deeds:
        raise unreachable(f"square {deed} has no deed")
    if state.owner[deed] != BANK:
        raise unreachable(f"the deed of square {deed} is held twice")
    evolve(state, DeedMoved(deed, BANK, seat))


def give_tower(state: State, seat: int, holdings: Holdings) -> None:
    _require(state, "towers", tower=holdings.tower, completed=holdings.completed)
    if "towers" not in state.edition.mechanics:
        return
    player = state.players[seat]
    if holdings.deeds:
        raise InputError(f"players.{player.name}.deeds: in this edition, list the squares under tower")
    for tile in holdings.tower:
        if isinstance(tile, int):
            give_deed(state, seat, tile)
        elif tile in state.board.pieces:
            evolve(state, PieceMoved(tile, BANK, seat))
        else:
            raise unreachable(f"there is no tile {tile!r}")
        if slots_filled(state, seat) >= state.edition.tower_slots:
            raise unreachable(f"{player.name} has won already")
    for square in holdings.completed:
        if square not in state.board.deeds:
            raise unreachable(f"square {square} belongs to no group")
    named = [state.board.group[square] for square in holdings.completed]
    for group in dict.fromkeys((*named, *player.groups)):
        evolve(state, GroupCompleted(seat, group[0]))


def give_sides(state: State, scenario: Scenario) -> None:
    sides = [holdings.side for holdings in scenario.players.values()]
    _require(state, "sides", side=any(sides))
    if "sides" not in state.edition.mechanics:
        return
    for seat, (name, holdings) in enumerate(scenario.players.items()):
        if holdings.side:
            evolve(state, SideChosen(seat, holdings.side))
        elif any(sides) or holdings.deeds:
            raise InputError(f"players.{name}.side: it is missing, and is needed once anybody has a side or a deed")
    for side in SIDES:
        if sides.count(side) > (len(sides) + 1) // 2:
            raise unreachable(f"{sides.count(side)} of {len(sides)} players cannot be {side}s")


def place_pieces(state: State, scenario: Scenario) -> None:
    """Comes before the mortgages, whose sums depend on what stands."""
    _require(
        state, "districts", pieces=scenario.pieces, loans=scenario.loans, waiver=scenario.waiver, blocks=scenario.blocks
    )
    for square, standing in scenario.pieces.items():
        if square not in state.board.deeds:
            raise unreachable(f"square {square} is not a district")
        for id_, count in standing.items():
            if id_ not in state.board.pieces or state.board.pieces[id_].kind == "waiver":
                raise unreachable(f"there is no piece {id_!r} for a district")
            evolve(state, PiecesPlaced(state.owner[square], square, id_, count))
    if scenario.waiver:
        if scenario.waiver not in scenario.players:
            raise InputError(f"waiver: there is no player {scenario.waiver!r}")
        if not any(piece.kind == "waiver" for piece in state.edition.pieces):
            raise InputError("waiver: this edition has none")
        state.city = replace(state.city, waiver=list(scenario.players).index(scenario.waiver))
    if not 0 <= scenario.blocks <= BLOCKS_IN_A_PIECE:
        raise unreachable(f"the building unit cannot show {scenario.blocks} blocks")


def record_loans(state: State, scenario: Scenario) -> None:
    for square, loan in scenario.loans.items():
        if square not in state.board.deeds or not state.mortgaged[square]:
            raise unreachable(f"square {square} has a loan, and is not mortgaged")
        state.city = replace(state.city, loans={**state.city.loans, square: loan})
