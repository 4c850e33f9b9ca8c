"""The books of a game of two sides: who is on which, and the sums that depend on that."""

from google.protobuf.message import Message

from rentier.domain.ledger.mechanic_books import Holdings, MechanicBooks
from rentier.domain.ledger.tariff import Discrepancy
from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.commands_pb2 import SIDE_COMPETITOR, SIDE_MONOPOLIST
from rentier.v1.game_pb2 import GameOpening

_CASH_PERCENT = {False: 10, True: 20}  # by whether the player is a monopolist


class SideBooks(MechanicBooks):
    def __init__(self, opening: GameOpening, holdings: Holdings) -> None:
        super().__init__(opening, holdings)
        self._sides: dict[int, int] = {}

    def post(self, entry: Message, cause: pb.Event) -> None:
        if not isinstance(entry, pb.SideChosen):
            return super().post(entry, cause)
        self._require_player(entry.seat)
        is_full = 2 * list(self._sides.values()).count(entry.side) >= len(self._seats)
        if entry.seat in self._sides or entry.side not in (SIDE_COMPETITOR, SIDE_MONOPOLIST) or is_full:
            raise Discrepancy(f"account {entry.seat} cannot join that side")
        self._sides[entry.seat] = entry.side
        return None

    def pay_out(self, paid: pb.Paid, cause: pb.Event) -> bool:
        if paid.reason != pb.REASON_FOUNDATION:
            return super().pay_out(paid, cause)
        thrown, foundation = cause.thrown, self._square(paid.square, edition_pb2.SQUARE_KIND_FOUNDATION)
        if foundation is None or (thrown.purpose, thrown.seat) != (pb.PURPOSE_FOUNDATION, paid.payee):
            return False
        grants = dict(enumerate(foundation.grants, 1))
        return not self._is_monopolist(paid.payee) and paid.amount == grants.get(sum(thrown.dice))

    def charge(self, paid: pb.Paid) -> int | None:
        foundation = self._square(paid.square, edition_pb2.SQUARE_KIND_FOUNDATION)
        return foundation.tax if foundation and paid.reason == pb.REASON_FOUNDATION else None

    def houses_in_a_hotel(self, seat: int) -> int:
        return super().houses_in_a_hotel(seat) - self._is_monopolist(seat)

    def worth(self, seat: int) -> int:
        counts_whole = (self._is_one_side_left() or len(self._still_in()) == 1) and not self._options.minutes
        percent = 100 if counts_whole else _CASH_PERCENT[self._is_monopolist(seat)]
        income = sum(self._rent(deed, seat) for deed in self._deeds_of(seat) if deed not in self._holdings.pledged)
        return income + self._holdings.cash[seat] * percent // 100

    def could_end(self, reason: int, winner: int) -> bool:
        return reason == pb.ENDING_SIDE_OUT and self._is_one_side_left()

    def _is_monopolist(self, seat: int) -> bool:
        return self._sides.get(seat) == SIDE_MONOPOLIST

    def _still_in(self) -> list[int]:
        return list(filter(self._holdings.is_open, self._seats))

    def _is_one_side_left(self) -> bool:
        still_in = self._still_in()
        is_one = len(still_in) < len(self._seats) and len(set(map(self._is_monopolist, still_in))) == 1
        return is_one and self._options.ending != edition_pb2.ENDING_STYLE_LAST

    def _rent(self, deed: int, seat: int) -> int:
        """A rent that the edition does not list is 0."""
        square, holdings = self._edition.squares[deed], self._holdings
        rents = dict(enumerate(square.monopolist_rents if self._is_monopolist(seat) else square.rents))
        held = [each for each in self._group_of(deed) if holdings.holder[each] == seat]
        if square.kind != edition_pb2.SQUARE_KIND_STREET:
            average = (sum(self._edition.dice) + len(self._edition.dice)) // 2
            return rents.get(len(held) - 1, 0) * (average if square.kind == edition_pb2.SQUARE_KIND_UTILITY else 1)
        if holdings.hotels[deed] or holdings.houses[deed]:
            return rents.get(len(rents) - 1 if holdings.hotels[deed] else holdings.houses[deed], 0)
        return rents.get(0, 0) * (2 if self._is_monopolist(seat) and len(set(held) - holdings.pledged) > 1 else 1)

    def _prize(self, card: edition_pb2.Card, seat: int, cause: pb.Event) -> int | None:
        if card.effect == edition_pb2.EFFECT_SIDE_COLLECTS:
            return card.amount if not card.side or card.side == self._sides.get(seat) else None
        if card.effect == edition_pb2.EFFECT_GAMBLE and seat == self._player:
            thrown = cause.thrown
            has_won = (thrown.purpose, thrown.seat) == (pb.PURPOSE_GAMBLE, seat) and sum(thrown.dice) >= card.minimum
            return card.amount if has_won else None
        return super()._prize(card, seat, cause)
