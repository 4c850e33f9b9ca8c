"""Writes what a seat may know as numbers. docs/environment.md describes each field.

It never reads an auction's bids or who has answered, and a state holds nothing of the dice or cards to come.
"""

from array import array
from typing import get_args

from rentier.env.bids import printed_price
from rentier.env.layout import MOST, Layout, Values
from rentier.env.variant_fields import variant_writers
from rentier.rules.events import BANK, Lot, OfferMade
from rentier.rules.kinds import Waiting
from rentier.rules.presets import HOSTED_MAX_ROUNDS
from rentier.rules.state import State
from rentier.rules.steps import Choice, Debt, Purchase, Redemption, Topic


class Observer:
    """`blank` is a game of the edition that has not started. Players are listed from the observer on."""

    def __init__(self, blank: State, players: int) -> None:
        board, layout = blank.board, Layout()
        self._size, self._deed_count = board.size, len(board.deeds)
        self._deed = {deed: number for number, deed in enumerate(board.deeds)}
        self._unit = max(blank.edition.start_cash, *(square.price for square in board.squares), 1)
        self._add_players(layout, players)
        self._add_board(layout)
        self._add_decision(layout, players)
        self._variants = variant_writers(layout, blank, players, self._money)
        self.fields, self.highs = layout.fields, layout.highs
        self._zeros = array("f", [0.0] * len(layout.highs))

    def _add_players(self, layout: Layout, players: int) -> None:
        add = layout.add
        self._seat, self._turn, self._starter = add("seat", players), add("turn", players), add("starter", players)
        self._playing, self._cash = add("playing", players), add("cash", players, high=MOST)
        self._jailed, self._cards = add("jailed", players, high=MOST), add("jail_cards", players, high=MOST)
        self._offers_made, self._lapped = add("offers_made", players, high=MOST), add("lapped", players)
        self._at, self._deeds = add("at", players, self._size), add("deeds", players, self._deed_count)

    def _add_board(self, layout: Layout) -> None:
        add = layout.add
        self._mortgaged, self._buildings = add("mortgaged", self._deed_count), add("buildings", self._deed_count)
        self._bank, self._round = add("bank", 2), add("round")
        self._doubles, self._pot = add("doubles", high=MOST), add("pot", high=MOST)

    def _add_decision(self, layout: Layout, players: int) -> None:
        def one_of(name: str, values: tuple[str, ...]) -> dict[str, int]:
            return {value: place for place, value in enumerate(values, add(name, len(values)))}

        add = layout.add
        self._decision, self._topic = one_of("decision", get_args(Waiting)), one_of("topic", get_args(Topic))
        self._square, self._price = add("square", self._size), add("price", high=MOST)
        self._lot = one_of("lot", get_args(Lot))
        self._leader, self._standing = add("leader", players), add("standing", high=MOST)
        self._debtor, self._creditor = add("debtor", players), add("creditor", players)
        self._debt = add("debt", high=MOST)
        self._offer_seats, self._offer_deeds = add("offer_seats", 2, players), add("offer_deeds", 2, self._deed_count)
        self._offer_cash, self._offer_cards = add("offer_cash", 2, high=MOST), add("offer_cards", 2, high=MOST)
        self._players = players

    def observe(self, state: State, seat: int) -> Values:
        values, count = self._zeros[:], len(state.players)
        values[self._seat + seat] = values[self._decision[state.waiting]] = 1.0
        values[self._turn + (state.turn - seat) % count] = values[self._starter + (state.starter - seat) % count] = 1.0
        values[self._bank] = state.houses / (state.edition.houses or 1)
        values[self._bank + 1] = state.hotels / (state.edition.hotels or 1)
        values[self._round] = min(state.round / (state.options.max_rounds or HOSTED_MAX_ROUNDS), 1.0)
        if state.doubles or state.pot:
            values[self._doubles], values[self._pot] = min(state.doubles, MOST), self._money(state.pot)
        self._write_players(values, state, seat)
        if state.pending:
            self._write_step(values, state, seat)
        if state.auction:
            values[self._lot[state.auction.terms.lot]] = values[self._square + state.auction.terms.square] = 1.0
            values[self._price] = self._money(printed_price(state))
            if state.auction.leader != BANK:  # in a sealed auction that is only ever a builder, at the printed price
                values[self._leader + (state.auction.leader - seat) % count] = 1.0
                values[self._standing] = self._money(state.auction.standing)
        if state.offer:
            self._write_offer(values, state.offer, seat, count)
        for write in self._variants:
            write(values, state, seat)
        return values

    def _money(self, amount: int) -> float:
        units = amount / self._unit
        return units if units < MOST else MOST

    def _write_players(self, values: Values, state: State, seat: int) -> None:
        mortgaged, level, number_of, first_mortgaged = state.mortgaged, state.level, self._deed, self._mortgaged
        for row, player in enumerate(state.players[seat:] + state.players[:seat]):
            if player.out:
                continue
            values[self._playing + row] = values[self._at + row * self._size + player.at] = 1.0
            values[self._cash + row] = self._money(player.cash)
            if player.offers_made:
                values[self._offers_made + row] = player.offers_made
            if player.jailed or player.cards or player.lapped:
                values[self._jailed + row] = min(player.jailed + player.jail_throws, MOST)
                values[self._cards + row], values[self._lapped + row] = min(len(player.cards), MOST), player.lapped
            first = self._deeds + row * self._deed_count
            for deed in player.deeds:
                number = number_of[deed]
                values[first + number] = 1.0
                if mortgaged[deed]:
                    values[first_mortgaged + number] = 1.0
                elif level[deed]:
                    values[self._buildings + number] = level[deed] / (state.options.houses_per_hotel + 1)

    def _write_step(self, values: Values, state: State, seat: int) -> None:
        step, count = state.pending[-1], len(state.players)
        if isinstance(step, Debt):
            values[self._debtor + (step.debtor - seat) % count] = 1.0
            values[self._debt] = self._money(step.amount)
            if step.creditor != BANK:
                values[self._creditor + (step.creditor - seat) % count] = 1.0
        elif state.auction:
            return
        elif isinstance(step, Purchase):
            values[self._square + step.square] = 1.0
            values[self._price] = self._money(state.board.squares[step.square].price)
        elif isinstance(step, Redemption):
            for square in step.squares:
                values[self._square + square] = 1.0
        elif isinstance(step, Choice):
            values[self._topic[step.topic]] = 1.0
            if step.taken is not None:
                values[self._square + step.taken] = 1.0

    def _write_offer(self, values: Values, offer: OfferMade, seat: int, count: int) -> None:
        for row, giver, bundle in ((0, offer.maker, offer.give), (1, offer.taker, offer.get)):
            values[self._offer_seats + row * self._players + (giver - seat) % count] = 1.0
            for deed in bundle.deeds:
                values[self._offer_deeds + row * self._deed_count + self._deed[deed]] = 1.0
            if bundle.cash:
                values[self._offer_cash + row] = self._money(bundle.cash)
            if bundle.cards:
                values[self._offer_cards + row] = min(bundle.cards, MOST)
