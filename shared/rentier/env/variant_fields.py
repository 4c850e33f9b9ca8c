"""The fields of an observation that only editions with a certain mechanic have."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from rentier.env.actions import playable_cards
from rentier.env.layout import MOST, Layout, Values
from rentier.rules.events import BANK
from rentier.rules.kinds import SIDES
from rentier.rules.pieces import slots_filled
from rentier.rules.state import PlayerState, State
from rentier.rules.steps import Aim, Occasion, Reply, Targeting

Writer = Callable[[Values, State, int], None]


class _Setup(NamedTuple):
    layout: Layout
    blank: State
    players: int
    money: Callable[[int], float]


def variant_writers(layout: Layout, blank: State, players: int, money: Callable[[int], float]) -> list[Writer]:
    """Adds the edition's fields to the layout, and returns the functions that write them for a seat."""
    rules, setup = blank.rules, _Setup(layout, blank, players, money)
    needed = {
        _kept: bool(playable_cards(blank)) and "districts" not in rules.mechanics,
        _levels: "levels" in rules.mechanics,
        _fortunes: "fortunes" in rules.mechanics,
        _sides: "sides" in rules.mechanics,
        _towers: "towers" in rules.mechanics,
        _districts: "districts" in rules.mechanics,
        _targeting: "target" in rules.decisions,
        _reply: "reply" in rules.decisions,
    }
    return [add(setup) for add, is_needed in needed.items() if is_needed]


def _rows(state: State, seat: int) -> list[tuple[int, PlayerState]]:
    return list(enumerate(state.players[seat:] + state.players[:seat]))


def _kept(setup: _Setup) -> Writer:
    cards = {card: number for number, card in enumerate(playable_cards(setup.blank))}
    first = setup.layout.add("kept", setup.players, len(cards))

    def write(values: Values, state: State, seat: int) -> None:
        for row, player in _rows(state, seat):
            for card in player.kept:
                values[first + row * len(cards) + cards[card]] = 1.0

    return write


def _levels(setup: _Setup) -> Writer:
    first = setup.layout.add("level", setup.players)

    def write(values: Values, state: State, seat: int) -> None:
        for row, player in _rows(state, seat):
            values[first + row] = player.level / state.edition.levels

    return write


def _fortunes(setup: _Setup) -> Writer:
    first = setup.layout.add("visited", setup.blank.board.size)

    def write(values: Values, state: State, seat: int) -> None:
        for street in state.visited:
            values[first + street] = 1.0

    return write


def _sides(setup: _Setup) -> Writer:
    first = setup.layout.add("side", setup.players, len(SIDES))

    def write(values: Values, state: State, seat: int) -> None:
        for row, player in _rows(state, seat):
            if player.side:
                values[first + row * len(SIDES) + SIDES.index(player.side)] = 1.0

    return write


def _towers(setup: _Setup) -> Writer:
    board, add = setup.blank.board, setup.layout.add
    tiles = {tile: number for number, tile in enumerate((*board.deeds, *board.pieces))}
    depths, slots, throw = add("tower", setup.players, len(tiles)), add("slots", setup.players), add("throw", high=MOST)

    def write(values: Values, state: State, seat: int) -> None:
        values[throw] = min(state.throw[0], MOST) if state.throw else 0.0
        for row, player in _rows(state, seat):
            filled = slots_filled(state, (seat + row) % len(state.players))
            values[slots + row] = min(filled / state.edition.tower_slots, 1.0)
            for height, tile in enumerate(player.tower):
                values[depths + row * len(tiles) + tiles[tile]] = 1 / (len(player.tower) - height)

    return write


def _districts(setup: _Setup) -> Writer:
    board, add = setup.blank.board, setup.layout.add
    deeds = {deed: number for number, deed in enumerate(board.deeds)}
    kinds: list[str] = list(dict.fromkeys(piece.kind for piece in board.pieces.values() if piece.kind != "waiver"))
    pieces, loans = add("pieces", len(deeds), len(kinds), high=MOST), add("loans", len(deeds), high=MOST)
    waiver, blocks = add("waiver", setup.players), add("blocks", high=MOST)

    def write(values: Values, state: State, seat: int) -> None:
        city = state.city
        for square, standing in city.pieces.items():
            for piece in standing:
                place = pieces + deeds[square] * len(kinds) + kinds.index(board.pieces[piece].kind)
                values[place] = min(values[place] + 1, MOST)
        for square, loan in city.loans.items():
            values[loans + deeds[square]] = setup.money(loan)
        if city.waiver != BANK:
            values[waiver + (city.waiver - seat) % len(state.players)] = 1.0
        values[blocks] = city.blocks

    return write


def _targeting(setup: _Setup) -> Writer:
    aims = get_args(Aim)
    aim, amount = setup.layout.add("aim", len(aims)), setup.layout.fields["price"].start

    def write(values: Values, state: State, seat: int) -> None:
        if state.waiting == "target":
            targeting = state.peek(Targeting)
            values[aim + aims.index(targeting.aim)], values[amount] = 1.0, setup.money(targeting.amount)

    return write


def _reply(setup: _Setup) -> Writer:
    occasions, cards, layout = get_args(Occasion), playable_cards(setup.blank), setup.layout
    occasion, rival = layout.add("occasion", len(occasions)), layout.add("reply_to", setup.players)
    card, square, amount = layout.add("reply_card", len(cards)), layout.fields["square"], layout.fields["price"]

    def write(values: Values, state: State, seat: int) -> None:
        if state.waiting != "reply":
            return
        reply = state.peek(Reply)
        values[occasion + occasions.index(reply.occasion)] = 1.0
        values[rival + (reply.seat - seat) % len(state.players)] = 1.0
        values[amount.start] = setup.money(reply.amount)
        if reply.card in cards:
            values[card + cards.index(reply.card)] = 1.0
        if reply.square is not None:
            values[square.start + reply.square] = 1.0

    return write
