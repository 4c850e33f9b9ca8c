"""Posts each game event to the ledger, and checks that money, deeds and buildings add up."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Any, Final, NamedTuple

from google.protobuf.message import Message

from rentier.domain.ledger.districts import DistrictBooks
from rentier.domain.ledger.mechanic_books import Holdings, MechanicBooks
from rentier.domain.ledger.sides import SideBooks
from rentier.domain.ledger.tariff import BANK, FARES, Discrepancy, Tariff, starting_cash
from rentier.domain.ledger.towers import TowerBooks
from rentier.v1 import edition_pb2, events_pb2
from rentier.v1.game_pb2 import GameOpening, GameRecord

_NO_CAUSE: Final = events_pb2.Event()
_NO_DEEDS = (*FARES, edition_pb2.SQUARE_KIND_SUPPLY)  # though they have a price
_BOOKS_OF: dict[int, Callable[[GameOpening, Holdings], MechanicBooks]] = {
    edition_pb2.MECHANIC_TOWERS: TowerBooks,
    edition_pb2.MECHANIC_SIDES: SideBooks,
    edition_pb2.MECHANIC_DISTRICTS: DistrictBooks,
}


class Posting(NamedTuple):
    """One payment, with the balances that it left."""

    seq: int
    paid: events_pb2.Paid
    payer_balance: int
    payee_balance: int


class Ledger:
    """Keeps the first discrepancy that it meets, and posts nothing after it."""

    def __init__(self, opening: GameOpening, journal: list[Posting] | None = None) -> None:
        self._edition, self._options, self._journal = opening.edition, opening.options, journal
        self._tariff = Tariff(opening)
        self._first_broke = edition_pb2.MECHANIC_FIRST_BROKE in opening.edition.mechanics
        self._seats = range(len(opening.seats))
        self.cash = dict.fromkeys(self._seats, starting_cash(opening))
        self.cash[BANK] = -sum(self.cash.values())
        self.holder = {
            number: BANK
            for number, square in enumerate(opening.edition.squares)
            if square.price and square.kind not in _NO_DEEDS
        }
        self.pledged: set[int] = set()
        self.houses: Counter[int] = Counter()  # by square
        self.hotels: Counter[int] = Counter()
        self.ranking: list[int] = []
        self.discrepancy: tuple[int, str] | None = None
        self._cards: dict[str, int] = {}
        self._exits: dict[int, events_pb2.WentBankrupt] = {}
        # The square, giver and taker of each deed that has moved with buildings on it.
        self._built_moves: list[tuple[int, int, int]] = []
        self._time_called = False
        self._seq = 0
        self._mechanic = next((_BOOKS_OF[x](opening, self) for x in opening.edition.mechanics if x in _BOOKS_OF), None)

    def post(self, record: GameRecord) -> None:
        self._post(record.seq, [_ReadEvent(event) for event in record.events[:]])  # a slice is quicker to iterate

    def post_encoded(self, seqs: list[int], events: list[bytes]) -> None:
        """Posts the records with these numbers. An empty value stands between the events of one and of the next."""
        number = 0
        of_record: list[_ReadEvent] = []
        for event in events:
            if event:
                of_record.append(_decode(event))
            else:
                self._post(seqs[number], of_record)
                number, of_record = number + 1, []
        self._post(seqs[number], of_record)

    def _post(self, seq: int, events: list["_ReadEvent"]) -> None:
        if self.discrepancy is not None:
            return
        self._seq, cause = seq, _NO_CAUSE
        try:
            for each in events:
                if each.post is not None:
                    each.post(self, each.entry, cause)
                if self._mechanic is not None:
                    self._mechanic.note(each.event)
                cause = each.event
            if self._built_moves or self._tariff.awaits_upgrade:
                self._tariff.require_upgrade_given()
                self._require_last_estate()
        except Discrepancy as found:
            self.discrepancy = seq, str(found)

    def worth(self, seat: int) -> int:
        return self._standing(seat)[0]

    def pieces_of(self, account: int) -> Counter[str]:
        """By id: those of a player's that classic lacks, or the bank's stock of them."""
        return self._mechanic.pieces_of(account) if self._mechanic else Counter()

    def is_open(self, account: int) -> bool:
        return account in self.cash and account not in self._exits

    def _standing(self, seat: int) -> tuple[int, int]:
        if self._mechanic:
            return self._mechanic.worth(seat), self.cash[seat]
        total = self.cash[seat]
        for number, holder in self.holder.items():
            if holder == seat:
                square = self._edition.squares[number]
                built = self.houses[number] + self.hotels[number] * (self._options.houses_per_hotel + 1)
                total += (square.price // 2 if number in self.pledged else square.price) + built * square.house_price
        return (self.cash[seat], total) if self._first_broke else (total, self.cash[seat])

    def _require_open(self, *accounts: int) -> None:
        for account in accounts:
            if not self.is_open(account):
                raise Discrepancy(f"account {account} does not exist, or is closed")

    def _require_holder(self, square: int, account: int) -> None:
        if self.holder.get(square) != account:
            raise Discrepancy(f"account {account} does not hold the deed of square {square}")

    def _require_last_estate(self) -> None:
        """Buildings change hands only with the estate of the bankrupt who ends the game (R37)."""
        last = self._last_bankruptcy() if self.ranking else None
        for square, giver, taker in self._built_moves:
            if last is None or taker == BANK or (last.seat, last.creditor) != (giver, taker):
                raise Discrepancy(f"the deed of square {square} moves with buildings on it")

    def _paid(self, paid: events_pb2.Paid, cause: events_pb2.Event) -> None:
        payer, payee, amount = paid.payer, paid.payee, paid.amount
        self._require_open(payer, payee)
        if amount <= 0 or payer == payee:
            raise Discrepancy(f"{amount} from account {payer} to account {payee} is no payment")
        if payer != BANK:
            if self.cash[payer] < amount:
                raise Discrepancy(f"account {payer} pays {amount}, but holds {self.cash[payer]}")
            self._tariff.take_in(paid, self._mechanic.charge(paid) if self._mechanic else None)
        elif not (self._bank_owes(paid, cause) or self._is_raised_on_deed(paid, cause)):
            raise Discrepancy(f"nothing in the edition has the bank pay {amount} for that")
        self.cash[payer] -= amount
        self.cash[payee] += amount
        if self._journal is not None:
            self._journal.append(Posting(self._seq, paid, self.cash[payer], self.cash[payee]))

    def _bank_owes(self, paid: events_pb2.Paid, cause: events_pb2.Event) -> bool:
        if (mechanic := self._mechanic) is None:
            return self._tariff.pay_out(paid, cause, 0)
        if paid.reason == events_pb2.REASON_SALARY:
            return self._tariff.pay_out(paid, cause, mechanic.salary(paid.payee))
        return mechanic.pay_out(paid, cause)

    def _is_raised_on_deed(self, paid: events_pb2.Paid, cause: events_pb2.Event) -> bool:
        if self.holder.get(paid.square) != paid.payee:
            return False
        square, mechanic = self._edition.squares[paid.square], self._mechanic
        if paid.reason == events_pb2.REASON_MORTGAGE:
            is_due = cause.HasField("mortgaged") and cause.mortgaged.square == paid.square
            return is_due and paid.amount == (mechanic.mortgage_value(paid.square) if mechanic else square.mortgage)
        moved = cause.buildings_moved
        in_a_hotel = mechanic.houses_in_a_hotel(paid.payee) if mechanic else self._options.houses_per_hotel + 1
        sold = -moved.houses - moved.hotels * in_a_hotel
        is_due = paid.reason == events_pb2.REASON_BUILDING_SALE and moved.square == paid.square and sold > 0
        return is_due and paid.amount == sold * (square.house_price // 2)

    def _deed_moved(self, moved: events_pb2.DeedMoved, cause: events_pb2.Event) -> None:
        self._require_open(moved.taker)
        self._require_holder(moved.square, moved.giver)
        if self.houses[moved.square] or self.hotels[moved.square]:
            self._built_moves.append((moved.square, moved.giver, moved.taker))
        self.holder[moved.square] = moved.taker
        if moved.taker == BANK:
            self.pledged.discard(moved.square)

    def _mortgaged(self, mortgaged: events_pb2.Mortgaged, cause: events_pb2.Event) -> None:
        self._require_holder(mortgaged.square, mortgaged.seat)
        if mortgaged.square in self.pledged:
            raise Discrepancy(f"square {mortgaged.square} is mortgaged twice")
        self.pledged.add(mortgaged.square)

    def _redeemed(self, redeemed: events_pb2.Redeemed, cause: events_pb2.Event) -> None:
        self._require_holder(redeemed.square, redeemed.seat)
        if redeemed.square not in self.pledged:
            raise Discrepancy(f"square {redeemed.square} is redeemed, but has no mortgage")
        self.pledged.remove(redeemed.square)

    def _buildings_moved(self, moved: events_pb2.BuildingsMoved, cause: events_pb2.Event) -> None:
        self._require_holder(moved.square, moved.seat)
        houses, hotels = self.houses[moved.square] + moved.houses, self.hotels[moved.square] + moved.hotels
        if (houses, hotels) != (0, 1) and (hotels or not 0 <= houses <= self._options.houses_per_hotel):
            raise Discrepancy(f"square {moved.square} cannot hold {houses} houses and {hotels} hotels")
        self.houses[moved.square], self.hotels[moved.square] = houses, hotels
        if sum(self.houses.values()) > self._edition.houses or sum(self.hotels.values()) > self._edition.hotels:
            raise Discrepancy("more buildings stand on the board than the edition has")

    def _card_moved(self, moved: events_pb2.CardMoved, cause: events_pb2.Event) -> None:
        self._require_open(moved.taker)
        if self._cards.get(moved.card, BANK) != moved.giver:
            raise Discrepancy(f"account {moved.giver} does not hold the card {moved.card!r}")
        if not self._tariff.may_move(moved):
            raise Discrepancy(f"the card {moved.card!r} cannot go from account {moved.giver} to account {moved.taker}")
        self._cards[moved.card] = moved.taker

    def _went_bankrupt(self, bankrupt: events_pb2.WentBankrupt, cause: events_pb2.Event) -> None:
        seat = bankrupt.seat
        self._require_open(seat)
        if self.cash[seat] or seat in self.holder.values() or seat in self._cards.values() or self.pieces_of(seat):
            raise Discrepancy(f"account {seat} is closed with something still in it")
        self._exits[seat] = bankrupt

    def _upgraded(self, upgraded: events_pb2.Upgraded, cause: events_pb2.Event) -> None:
        if upgraded.seat not in self._seats or upgraded.seat in self._exits:
            raise Discrepancy(f"account {upgraded.seat} has no token to go up a level")
        self._tariff.upgrade(upgraded, cause)

    def _of_the_mechanic(self, entry: Message, cause: events_pb2.Event) -> None:
        if self._mechanic is None:
            raise Discrepancy(f"this edition has no event {type(entry).__name__}")
        self._mechanic.post(entry, cause)

    def _unknown(self, entry: None, cause: events_pb2.Event) -> None:
        raise Discrepancy("an event is of an unknown kind")

    def _time_was_called(self, called: events_pb2.TimeCalled, cause: events_pb2.Event) -> None:
        self._time_called = True

    def _game_ended(self, ended: events_pb2.GameEnded, cause: events_pb2.Event) -> None:
        ranking = list(ended.ranking)
        if sorted(ranking) != list(self._seats):
            raise Discrepancy("the ranking does not hold each seat once")
        if (worth := [self.worth(seat) for seat in ranking]) != list(ended.worth):
            raise Discrepancy(f"the players are worth {worth}, not {list(ended.worth)}")
        still_in = [self._standing(seat) for seat in ranking if seat not in self._exits]
        by_worth = still_in[1:] if ended.reason == events_pb2.ENDING_GOAL else still_in
        if ranking[len(still_in) :] != list(self._exits)[::-1] or any(a < b for a, b in pairwise(by_worth)):
            raise Discrepancy("the ranking does not follow the players' worth")
        if not self._could_end(ended.reason, winner=ranking[0] if ranking else BANK):
            raise Discrepancy("the game cannot end here for the reason that it gives")
        self.ranking = ranking

    def _could_end(self, reason: int, winner: int) -> bool:
        edition, options = self._edition, self._options
        has_a_goal = edition_pb2.MECHANIC_FIRST_TO in edition.mechanics
        endings: dict[int, bool] = {
            events_pb2.ENDING_LAST_PLAYER: len(self._exits) == len(self._seats) - 1,
            events_pb2.ENDING_MAX_ROUNDS: options.max_rounds > 0,
            events_pb2.ENDING_BANKRUPTCIES: self._last_bankruptcy() is not None,
            events_pb2.ENDING_TIME_UP: options.minutes > 0 and self._time_called,
            events_pb2.ENDING_CANNOT_PAY: self._first_broke and any(not gone.resigned for gone in self._exits.values()),
            events_pb2.ENDING_GOAL: has_a_goal and self.cash[winner] >= edition.winning_cash,
        }
        return endings.get(reason, False) or bool(self._mechanic and self._mechanic.could_end(reason, winner))

    def _last_bankruptcy(self) -> events_pb2.WentBankrupt | None:
        """The one that ends the game by R37, if any does. Only resignations can follow it."""
        count, exits = self._options.bankruptcies_to_end, list(self._exits.values())
        return exits[count - 1] if 0 < count <= len(exits) and all(gone.resigned for gone in exits[count:]) else None


_Post = Callable[[Ledger, Any, events_pb2.Event], None]
_ENTRIES: Final[dict[str, _Post]] = {
    "paid": Ledger._paid,
    "deed_moved": Ledger._deed_moved,
    "mortgaged": Ledger._mortgaged,
    "redeemed": Ledger._redeemed,
    "buildings_moved": Ledger._buildings_moved,
    "card_moved": Ledger._card_moved,
    "went_bankrupt": Ledger._went_bankrupt,
    "upgraded": Ledger._upgraded,
    "time_called": Ledger._time_was_called,
    "game_ended": Ledger._game_ended,
    "piece_moved": Ledger._of_the_mechanic,
    "group_completed": Ledger._of_the_mechanic,
    "card_played": Ledger._of_the_mechanic,
    "card_stopped": Ledger._of_the_mechanic,
    "side_chosen": Ledger._of_the_mechanic,
    "pieces_placed": Ledger._of_the_mechanic,
    "rent_waived": Ledger._of_the_mechanic,
}


class _ReadEvent:
    """An event, with the method that posts it, if any does, and the part of it that the method takes."""

    __slots__ = ("entry", "event", "post")

    def __init__(self, event: events_pb2.Event) -> None:
        kind = event.WhichOneof("kind")
        self.event = event
        self.post: _Post | None = Ledger._unknown if kind is None else _ENTRIES.get(kind)
        self.entry: Any = getattr(event, kind) if kind and self.post is not None else None


_DECODED: Final[dict[bytes, _ReadEvent]] = {}
_MOST_DECODED: Final = 16384


def _decode(event: bytes) -> _ReadEvent:
    """Games repeat the same few thousand events."""
    if (decoded := _DECODED.get(event)) is None:
        if len(_DECODED) >= _MOST_DECODED:
            _DECODED.clear()
        decoded = _DECODED[event] = _ReadEvent(events_pb2.Event.FromString(event))
    return decoded
