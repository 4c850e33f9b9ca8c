"""Who holds each unit of money, each deed and each building, and whether that can be so."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from rentier.v1 import edition_pb2, events_pb2
from rentier.v1.game_pb2 import GameOpening, GameRecord

BANK = -1


class Posting(NamedTuple):
    """One payment, with the balances that it left."""

    seq: int
    paid: events_pb2.Paid
    payer_balance: int
    payee_balance: int


class _Discrepancy(Exception):
    pass


class Ledger:
    """Keeps the first discrepancy that it meets, and posts nothing after it."""

    def __init__(self, opening: GameOpening, journal: list[Posting] | None = None) -> None:
        self._edition, self._options, self._journal = opening.edition, opening.options, journal
        self._seats = range(len(opening.seats))
        self.cash = dict.fromkeys(self._seats, opening.options.start_cash)
        self.cash[BANK] = -sum(self.cash.values())
        self.holder = {number: BANK for number, square in enumerate(opening.edition.squares) if square.price}
        self.pledged: set[int] = set()
        self.houses = dict.fromkeys(self.holder, 0)
        self.hotels = dict.fromkeys(self.holder, 0)
        self.ranking: list[int] = []
        self.discrepancy: tuple[int, str] | None = None
        self._cards: dict[str, int] = {}
        self._gone: list[int] = []
        self._seq = 0

    def post(self, record: GameRecord) -> None:
        if self.discrepancy:
            return
        self._seq = record.seq
        try:
            for event in record.events:
                kind = event.WhichOneof("kind")
                if kind is None:
                    raise _Discrepancy("an event is of an unknown kind")
                if kind in _ENTRIES:
                    _ENTRIES[kind](self, getattr(event, kind))
        except _Discrepancy as found:
            self.discrepancy = record.seq, str(found)

    def worth(self, seat: int) -> int:
        total = self.cash[seat]
        for number, holder in self.holder.items():
            if holder == seat:
                square = self._edition.squares[number]
                built = self.houses[number] + self.hotels[number] * (self._options.houses_per_hotel + 1)
                total += (square.price // 2 if number in self.pledged else square.price) + built * square.house_price
        return total

    def _require_open(self, *accounts: int) -> None:
        for account in accounts:
            if account not in self.cash or account in self._gone:
                raise _Discrepancy(f"account {account} does not exist, or is closed")

    def _require_holder(self, square: int, account: int) -> None:
        if self.holder.get(square) != account:
            raise _Discrepancy(f"account {account} does not hold the deed of square {square}")

    def _paid(self, paid: events_pb2.Paid) -> None:
        payer, payee, amount = paid.payer, paid.payee, paid.amount
        self._require_open(payer, payee)
        if amount <= 0 or payer == payee:
            raise _Discrepancy(f"{amount} from account {payer} to account {payee} is no payment")
        if payer != BANK and self.cash[payer] < amount:
            raise _Discrepancy(f"account {payer} pays {amount}, but holds {self.cash[payer]}")
        if payer == BANK and not self._bank_would_pay(paid):
            raise _Discrepancy(f"nothing in the edition has the bank pay {amount} for that")
        self.cash[payer] -= amount
        self.cash[payee] += amount
        if self._journal is not None:
            self._journal.append(Posting(self._seq, paid, self.cash[payer], self.cash[payee]))

    def _bank_would_pay(self, paid: events_pb2.Paid) -> bool:
        """New money enters a game only in these four ways."""
        if paid.reason == events_pb2.REASON_SALARY:
            return self._options.salary > 0 and paid.amount % self._options.salary == 0
        if paid.reason == events_pb2.REASON_CARD:
            return any(c.effect == edition_pb2.EFFECT_COLLECT and c.amount == paid.amount for c in self._edition.cards)
        if self.holder.get(paid.square) != paid.payee:
            return False
        square = self._edition.squares[paid.square]
        if paid.reason == events_pb2.REASON_MORTGAGE:
            return paid.square in self.pledged and paid.amount == square.mortgage
        refunds = [count * (square.house_price // 2) for count in range(self._options.houses_per_hotel + 2)]
        return paid.reason == events_pb2.REASON_BUILDING_SALE and paid.amount in refunds

    def _deed_moved(self, moved: events_pb2.DeedMoved) -> None:
        self._require_open(moved.taker)
        self._require_holder(moved.square, moved.giver)
        if self.houses[moved.square] or self.hotels[moved.square]:
            raise _Discrepancy(f"the deed of square {moved.square} moves with buildings on it")
        self.holder[moved.square] = moved.taker
        if moved.taker == BANK:
            self.pledged.discard(moved.square)

    def _mortgaged(self, mortgaged: events_pb2.Mortgaged) -> None:
        self._require_holder(mortgaged.square, mortgaged.seat)
        if mortgaged.square in self.pledged:
            raise _Discrepancy(f"square {mortgaged.square} is mortgaged twice")
        self.pledged.add(mortgaged.square)

    def _redeemed(self, redeemed: events_pb2.Redeemed) -> None:
        self._require_holder(redeemed.square, redeemed.seat)
        if redeemed.square not in self.pledged:
            raise _Discrepancy(f"square {redeemed.square} is redeemed, but has no mortgage")
        self.pledged.remove(redeemed.square)

    def _buildings_moved(self, moved: events_pb2.BuildingsMoved) -> None:
        self._require_holder(moved.square, moved.seat)
        houses, hotels = self.houses[moved.square] + moved.houses, self.hotels[moved.square] + moved.hotels
        if (houses, hotels) != (0, 1) and (hotels or not 0 <= houses <= self._options.houses_per_hotel):
            raise _Discrepancy(f"square {moved.square} cannot hold {houses} houses and {hotels} hotels")
        self.houses[moved.square], self.hotels[moved.square] = houses, hotels
        if sum(self.houses.values()) > self._edition.houses or sum(self.hotels.values()) > self._edition.hotels:
            raise _Discrepancy("more buildings stand on the board than the edition has")

    def _card_moved(self, moved: events_pb2.CardMoved) -> None:
        self._require_open(moved.taker)
        if self._cards.get(moved.card, BANK) != moved.giver:
            raise _Discrepancy(f"account {moved.giver} does not hold the card {moved.card!r}")
        self._cards[moved.card] = moved.taker

    def _went_bankrupt(self, bankrupt: events_pb2.WentBankrupt) -> None:
        seat = bankrupt.seat
        self._require_open(seat)
        if self.cash[seat] or seat in self.holder.values() or seat in self._cards.values():
            raise _Discrepancy(f"account {seat} is closed with something still in it")
        self._gone.append(seat)

    def _game_ended(self, ended: events_pb2.GameEnded) -> None:
        ranking = list(ended.ranking)
        if sorted(ranking) != list(self._seats):
            raise _Discrepancy("the ranking does not hold each seat once")
        if (worth := [self.worth(seat) for seat in ranking]) != list(ended.worth):
            raise _Discrepancy(f"the players are worth {worth}, not {list(ended.worth)}")
        still_in = [(self.worth(seat), self.cash[seat]) for seat in ranking if seat not in self._gone]
        if ranking[len(still_in) :] != self._gone[::-1] or any(above < below for above, below in pairwise(still_in)):
            raise _Discrepancy("the ranking does not follow the players' worth")
        self.ranking = ranking


_ENTRIES: dict[str, Callable[[Ledger, Any], None]] = {
    "paid": Ledger._paid,
    "deed_moved": Ledger._deed_moved,
    "mortgaged": Ledger._mortgaged,
    "redeemed": Ledger._redeemed,
    "buildings_moved": Ledger._buildings_moved,
    "card_moved": Ledger._card_moved,
    "went_bankrupt": Ledger._went_bankrupt,
    "game_ended": Ledger._game_ended,
}
