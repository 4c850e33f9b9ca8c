"""Towers, and how tiles go onto them and come off (E2, E8)."""

from collections.abc import Iterator

from rentier.rules.events import BANK, DeedMoved, Loss, PieceMoved, TopLost, TopsSwapped
from rentier.rules.evolve import changes_no_position, emit
from rentier.rules.mechanics.held_pieces import add_held_pieces
from rentier.rules.pieces import slots_filled, slots_of, stock_violations
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State, Tile
from rentier.rules.wording import Names
from rentier.text.words import counted

_LOSSES = {"tax": "to a tax", "card": "on a card", "debt": "in place of the debt"}


def install(book: Rulebook) -> None:
    book.after(DeedMoved, lambda state, moved: _restack(state, moved.square, moved.giver, moved.taker))
    add_held_pieces(book, lambda state, moved: _restack(state, moved.piece, moved.giver, moved.taker))
    book.apply |= {TopsSwapped: changes_no_position, TopLost: changes_no_position}
    book.on_landing("tower_tax", lambda state, seat, square, chance: lose_top(state, seat, BANK, "tax"))
    book.deed_violations = _violations

    wording = book.wording
    wording.tags.append(lambda state, seat: f"{slots_filled(state, seat)} of {state.edition.tower_slots} slots")
    wording.events |= {TopsSwapped: ("piece", _tell_swap), TopLost: ("piece", _tell_loss)}


def value(state: State, seat: int) -> int:
    return slots_filled(state, seat) * state.edition.slot_value


def move_tile(state: State, tile: Tile, giver: int, taker: int) -> None:
    emit(state, DeedMoved(tile, giver, taker) if isinstance(tile, int) else PieceMoved(tile, giver, taker))


def lose_top(state: State, seat: int, taker: int, cause: Loss) -> None:
    """An empty tower loses nothing."""
    if tower := state.players[seat].tower:
        emit(state, TopLost(seat, cause))
        move_tile(state, tower[-1], seat, taker)


def swap_tops(state: State, seat: int, first: int, second: int) -> None:
    firsts, seconds = state.players[first].tower[-1], state.players[second].tower[-1]
    emit(state, TopsSwapped(seat, first, second))
    move_tile(state, firsts, first, second)
    move_tile(state, seconds, second, first)


def top_in_words(state: State, seat: int) -> str:
    """Such as "Soda, 1 slot"."""
    if not (tower := state.players[seat].tower):
        return f"no {state.edition.tile_name}"
    top = tower[-1]
    name = state.board.squares[top].name if isinstance(top, int) else state.board.pieces[top].name
    return f"{name}, {counted(slots_of(state, top), 'slot')}"


def _restack(state: State, tile: Tile, giver: int, taker: int) -> None:
    """In the middle of a swap the tile that leaves is second from the top."""
    if giver != BANK:
        tower = state.players[giver].tower
        place = len(tower) - 1 - tower[::-1].index(tile)
        state.players[giver].tower = tower[:place] + tower[place + 1 :]
    if taker != BANK:
        state.players[taker].tower += (tile,)


def _violations(state: State) -> Iterator[str]:
    for player in state.players:
        if tuple(sorted(tile for tile in player.tower if isinstance(tile, int))) != player.deeds:
            yield f"the tower of {player.name} does not hold just their deeds"
    if any(state.mortgaged) or any(state.level):
        yield "this edition has no mortgages or buildings"
    yield from stock_violations(state)


def _tell_swap(names: Names, event: TopsSwapped) -> str:
    tile, who = names.edition.tile_name, names.who
    if event.seat in (event.first, event.second):
        return f"{who(event.seat)} swapped top {tile}s with {who(event.first + event.second - event.seat)}"
    return f"{who(event.seat)} swapped the top {tile}s of {who(event.first)} and {who(event.second)}"


def _tell_loss(names: Names, event: TopLost) -> str:
    return f"{names.who(event.seat)} lost their top {names.edition.tile_name} {_LOSSES[event.cause]}"
