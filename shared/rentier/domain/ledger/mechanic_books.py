"""What the ledger asks of the books that a mechanic keeps beside it, and the card payments that they share."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Protocol

from google.protobuf.message import Message

from rentier.domain.ledger.tariff import BANK, KEPT, Discrepancy
from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameOpening


class Holdings(Protocol):
    cash: dict[int, int]
    holder: dict[int, int]
    pledged: set[int]
    houses: Counter[int]
    hotels: Counter[int]

    def is_open(self, account: int) -> bool: ...


class MechanicBooks(ABC):
    """Wherever a method takes a `cause`, that is the event before in the same record."""

    def __init__(self, opening: GameOpening, holdings: Holdings) -> None:
        self._edition, self._options, self._holdings = opening.edition, opening.options, holdings
        self._seats = range(len(opening.seats))
        self._pieces = {piece.id: piece for piece in opening.edition.pieces}
        self._card: edition_pb2.Card | None = None  # the last one drawn or played, while it may still act
        self._player = BANK  # whose it is
        self._collected: set[int] = set()  # who has been paid for it

    def post(self, entry: Message, cause: pb.Event) -> None:
        """For a game event that classic lacks."""
        raise Discrepancy(f"this edition has no event {type(entry).__name__}")

    def note(self, event: pb.Event) -> None:
        """For every game event, once it has been posted."""
        if event.HasField("card_drawn") and (card := self._card_called(event.card_drawn.card)):
            self._begin(None if card.when or card.effect in KEPT else card, event.card_drawn.seat)
        elif event.HasField("turn_began"):
            self._begin(None, BANK)

    def pay_out(self, paid: pb.Paid, cause: pb.Event) -> bool:
        """Whether the bank owes this, by a rule that classic lacks."""
        card, seat = self._card, paid.payee
        if paid.reason != pb.REASON_CARD or card is None or seat in self._collected:
            return False
        self._collected.add(seat)
        return paid.amount == self._prize(card, seat, cause)

    def charge(self, paid: pb.Paid) -> int | None:
        """What a player has to pay the bank for a reason that classic lacks, if this edition has it."""
        return None

    def salary(self, seat: int) -> int:
        return self._options.salary

    def mortgage_value(self, square: int) -> int:
        return self._edition.squares[square].mortgage

    def houses_in_a_hotel(self, seat: int) -> int:
        return self._options.houses_per_hotel + 1

    @abstractmethod
    def worth(self, seat: int) -> int: ...

    def pieces_of(self, account: int) -> Counter[str]:
        """By id: what a player has, or the bank's stock."""
        return Counter()

    def could_end(self, reason: int, winner: int) -> bool:
        return False

    def _prize(self, card: edition_pb2.Card, seat: int, cause: pb.Event) -> int | None:
        return card.amount if card.effect == edition_pb2.EFFECT_COLLECT and seat == self._player else None

    def _begin(self, card: edition_pb2.Card | None, seat: int) -> None:
        self._card, self._player, self._collected = card, seat, set()

    def _card_called(self, id_: str) -> edition_pb2.Card | None:
        return next((card for card in reversed(self._edition.cards) if card.id == id_), None)

    def _deeds_of(self, account: int) -> list[int]:
        return [square for square, holder in self._holdings.holder.items() if holder == account]

    def _group_of(self, square: int) -> list[int]:
        squares = self._edition.squares
        return [deed for deed in self._holdings.holder if squares[deed].group == squares[square].group]

    def _square(self, number: int, kind: int) -> edition_pb2.Square | None:
        squares = self._edition.squares
        return squares[number] if number < len(squares) and squares[number].kind == kind else None

    def _require_player(self, seat: int) -> None:
        if seat == BANK or not self._holdings.is_open(seat):
            raise Discrepancy(f"account {seat} is no player's, or is closed")
