"""Finds bids far below what a player could afford, and bids far above what the deed is worth."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rentier.reports.fairplay.appraisal import deed_value, is_near_the_goal
from rentier.reports.fairplay.observations import Observations
from rentier.reports.fairplay.summary import Interest, Measure
from rentier.rules import events as ev
from rentier.rules.state import State

# A bid up to this multiple of a deed's price, or this share of its value to a rival, needs no explaining.
_KEEN_MARKUP = 1.25
_BLOCKING_SHARE = 0.75


@dataclass(slots=True)
class _Bidder:
    cash: int
    spare: int
    reach: int
    value: float
    collects: bool
    bid: int = 0
    # The least that they would not pay. Whoever wins an open auction never shows it.
    refused: int | None = None


class AuctionWatcher:
    """Make it while the auction is open, and then give `close` the record that ends it."""

    def __init__(self, state: State, terms: ev.AuctionOpened, seen: Observations) -> None:
        self.square, self._sealed, self._seen = terms.square, terms.sealed, seen
        self._money = seen.money.rough
        self._printed = state.board.squares[terms.square]
        self._bidders = {each.seat: _bidder(state, each.seat, terms.square) for each in terms.bidders}

    def close(self, seq: int, events: Sequence[ev.Event], lapsed: Collection[int]) -> tuple[int, float]:
        """Returns the winner, and how much less they paid than the deed is worth to them."""
        closed = next(event for event in events if isinstance(event, ev.AuctionClosed))
        self._read_answers(events)
        for seat in self._bidders:
            if seat not in lapsed:
                rivals = self._interests(seat)
                self._judge_restraint(seat, rivals, closed, seq)
                self._judge_excess(seat, rivals, closed, seq)
        winner = self._bidders.get(closed.winner)
        return closed.winner, max(0.0, winner.value - closed.price) if winner else 0.0

    def _read_answers(self, events: Sequence[ev.Event]) -> None:
        standing = 0
        for event in events:
            if isinstance(event, ev.BidPlaced):
                bidder = self._bidders[event.seat]
                bidder.bid = standing = event.amount
                bidder.refused = event.amount if self._sealed else None
            elif isinstance(event, ev.Passed):
                self._bidders[event.seat].refused = 0 if self._sealed else standing

    def _interests(self, seat: int) -> dict[Interest, list[int]]:
        rivals = {rival: bidder for rival, bidder in self._bidders.items() if rival != seat}
        top = max((bidder.bid for bidder in rivals.values()), default=0)
        return {
            "present": list(rivals),
            "able": [rival for rival, bidder in rivals.items() if bidder.cash >= self._printed.price],
            "bidding": [rival for rival, bidder in rivals.items() if bidder.bid],
            "leading": [rival for rival, bidder in rivals.items() if bidder.bid == top > 0],
            "collecting": [rival for rival, bidder in rivals.items() if bidder.collects],
        }

    def _judge_restraint(self, seat: int, rivals: dict[Interest, list[int]], end: ev.AuctionClosed, seq: int) -> None:
        bidder, seen, price = self._bidders[seat], self._seen, self._printed.price
        easy, possible = min(price, bidder.spare), min(price, bidder.reach)
        bands: list[tuple[Measure, int, int]] = [("spare_bid", 0, easy), ("reserve_bid", easy, possible)]
        withheld = 0.0
        for measure, low, high in bands:
            offered, kept = _split(bidder, low, high)
            seen.choice(seat, measure, seen.weight(offered + kept), kept, rivals)
            withheld += kept
        if not withheld or end.winner == seat:
            return
        did = f"bid only {self._money(bidder.bid)} for" if bidder.bid else "passed on"
        fate = (
            "nobody bought it"
            if end.winner == ev.BANK
            else f"{seen.names[end.winner]} got it for {self._money(end.price)}"
        )
        sentence = (
            f"{seen.names[seat]}, with {self._money(bidder.cash)} in cash, {did} {self._printed.name} "
            f"(price {self._money(price)}), and {fate}."
        )
        for rival in rivals["present"]:
            saved = max(0, possible - end.price) if rival == end.winner else 0
            seen.favour(seat, rival, "auction", saved, seq, sentence + self._part_of(rival, end.winner))

    def _judge_excess(self, seat: int, rivals: dict[Interest, list[int]], end: ev.AuctionClosed, seq: int) -> None:
        bidder, seen, price = self._bidders[seat], self._seen, self._printed.price
        blocking = max((self._bidders[rival].value for rival in rivals["present"]), default=0) * _BLOCKING_SHARE
        ceiling = max(price * _KEEN_MARKUP, bidder.value, blocking)
        excess, kept = _split(bidder, ceiling, max(bidder.cash, bidder.bid))
        served: dict[Interest, list[int]] = {"present": rivals["present"], "collecting": rivals["collecting"]}
        seen.choice(seat, "overbid", seen.weight(excess + kept), excess, served)
        if not excess:
            return
        sentence = (
            f"{seen.names[seat]} bid {self._money(bidder.bid)} for {self._printed.name} (price {self._money(price)}), "
            f"and {seen.names[end.winner]} got it for {self._money(end.price)}."
        )
        for rival in rivals["present"]:
            # It serves a collector of the group, if somebody else would have had the deed.
            shielded = rival in rivals["collecting"] and rival not in rivals["leading"] and end.winner == seat
            gain = min(price, end.price) * shielded
            seen.favour(seat, rival, "overbid", gain, seq, sentence + self._part_of(rival, end.winner))

    def _part_of(self, rival: int, winner: int) -> str:
        if rival == winner:
            return ""
        bidder = self._bidders[rival]
        did = f"bid {self._money(bidder.bid)}" if bidder.bid else "did not bid"
        return f" {self._seen.names[rival]} {did}{', and held part of its group' * bidder.collects}."


def _bidder(state: State, seat: int, square: int) -> _Bidder:
    """Spare cash leaves enough for the worst rent. Cash within reach leaves a salary, if only by mortgaging."""
    player, throw = state.players[seat], (sum(state.edition.dice) + len(state.edition.dice)) // 2
    hazards = (deed for deed in state.board.deeds if state.owner[deed] not in (ev.BANK, seat))
    rents = [state.rules.rent(state, deed, throw) for deed in hazards if not state.mortgaged[deed]]
    spare = max(0, player.cash - max([state.options.salary, *rents]))
    collects = any(state.owner[deed] == seat for deed in state.board.group[square])
    loose = [
        deed for deed in player.deeds if not state.mortgaged[deed] and state.board.group[deed] not in player.groups
    ]
    credit = sum(state.rules.mortgage_value(state, deed) for deed in loose)
    reach = max(0, player.cash - max(0, state.options.salary - credit))
    if is_near_the_goal(state, seat):
        spare = reach = 0
    return _Bidder(player.cash, spare, reach, deed_value(state, seat, square), collects)


def _split(bidder: _Bidder, low: float, high: float) -> tuple[float, float]:
    """How much of this band of prices the bidder was seen to offer, and how much to refuse."""
    offered = max(0.0, min(bidder.bid, high) - low)
    return offered, 0.0 if bidder.refused is None else max(0.0, high - max(low, bidder.refused))
