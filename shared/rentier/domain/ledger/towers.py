"""The books of a tower game: its tiles, offices and played cards."""

from collections import Counter

from google.protobuf.message import Message

from rentier.domain.ledger.mechanic_books import Holdings, MechanicBooks
from rentier.domain.ledger.tariff import BANK, Discrepancy
from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameOpening


class TowerBooks(MechanicBooks):
    def __init__(self, opening: GameOpening, holdings: Holdings) -> None:
        super().__init__(opening, holdings)
        self._tiles = {seat: Counter[str]() for seat in self._seats}
        self._tiles[BANK] = Counter({id_: piece.count for id_, piece in self._pieces.items()})
        self._completed: set[tuple[int, str]] = set()
        self._duel: list[tuple[int, int]] = []  # the last two throws of one: each total, and its seat

    def post(self, entry: Message, cause: pb.Event) -> None:
        if isinstance(entry, pb.PieceMoved):
            self._move(entry, cause)
        elif isinstance(entry, pb.GroupCompleted):
            self._complete(entry)
        elif isinstance(entry, pb.CardPlayed):
            if (card := self._card_called(entry.card)) and card.effect != edition_pb2.EFFECT_CANCEL:
                self._begin(card, entry.seat)
        elif isinstance(entry, pb.CardStopped):
            if self._card and self._card.id == entry.card:
                self._begin(None, BANK)
        else:
            super().post(entry, cause)

    def note(self, event: pb.Event) -> None:
        super().note(event)
        if event.thrown.purpose == pb.PURPOSE_DUEL:
            self._duel = [*self._duel[-1:], (sum(event.thrown.dice), event.thrown.seat)]

    def charge(self, paid: pb.Paid) -> int | None:
        if paid.reason != pb.REASON_TILE:
            return None
        if not paid.HasField("square"):
            return office.price if (office := self._pieces.get(self._edition.office)) else None
        return supply.price if (supply := self._square(paid.square, edition_pb2.SQUARE_KIND_SUPPLY)) else None

    def salary(self, seat: int) -> int:
        grows = edition_pb2.MECHANIC_TOWER_INCOME in self._edition.mechanics
        return max(self._options.salary, self.worth(seat)) if grows else self._options.salary

    def worth(self, seat: int) -> int:
        return self._slots(seat) * self._edition.slot_value

    def pieces_of(self, account: int) -> Counter[str]:
        return +self._tiles[account]

    def could_end(self, reason: int, winner: int) -> bool:
        return reason == pb.ENDING_FULL_TOWER and self._slots(winner) >= self._edition.tower_slots

    def _slots(self, seat: int) -> int:
        streets = sum(self._edition.squares[deed].slots for deed in self._deeds_of(seat))
        return streets + sum(self._pieces[id_].size * count for id_, count in self._tiles[seat].items())

    def _prize(self, card: edition_pb2.Card, seat: int, cause: pb.Event) -> int | None:
        if card.effect == edition_pb2.EFFECT_TALLEST and seat == self._player:
            return max(map(self.worth, self._seats))
        if card.effect == edition_pb2.EFFECT_DUEL and cause.thrown.purpose == pb.PURPOSE_DUEL and len(self._duel) == 2:
            (lower, _), (higher, winner) = sorted(self._duel)
            self._begin(None, BANK)
            return card.amount if higher > lower and winner == seat else None
        return super()._prize(card, seat, cause)

    def _move(self, moved: pb.PieceMoved, cause: pb.Event) -> None:
        if not (self._holdings.is_open(moved.giver) and self._tiles[moved.giver][moved.piece] > 0):
            raise Discrepancy(f"account {moved.giver} does not hold the piece {moved.piece!r}")
        if not self._holdings.is_open(moved.taker) or (moved.giver == BANK and not self._is_earned(moved, cause)):
            raise Discrepancy(f"the piece {moved.piece!r} cannot go to account {moved.taker}")
        self._tiles[moved.giver][moved.piece] -= 1
        self._tiles[moved.taker][moved.piece] += 1

    def _is_earned(self, moved: pb.PieceMoved, cause: pb.Event) -> bool:
        """Whether it has been paid for, or comes with a whole group or a card."""
        paid, card, is_office = cause.paid, self._card, moved.piece == self._edition.office
        if cause.HasField("group_completed"):
            return is_office and cause.group_completed.seat == moved.taker
        if paid.reason == pb.REASON_TILE and paid.payer == moved.taker:
            return self._sells(paid.square, moved.piece) if paid.HasField("square") else is_office
        if card is None or card.effect != edition_pb2.EFFECT_FREE_TILE or self._player != moved.taker:
            return False
        self._begin(None, BANK)
        return self._sells(card.square, moved.piece)

    def _sells(self, square: int, piece: str) -> bool:
        supply = self._square(square, edition_pb2.SQUARE_KIND_SUPPLY)
        return supply is not None and piece in supply.pieces

    def _complete(self, completed: pb.GroupCompleted) -> None:
        seat, square, holder = completed.seat, completed.square, self._holdings.holder
        self._require_player(seat)
        if square not in holder or any(holder[deed] != seat for deed in self._group_of(square)):
            raise Discrepancy(f"account {seat} does not hold the whole group of square {square}")
        if (key := (seat, self._edition.squares[square].group)) in self._completed:
            raise Discrepancy(f"account {seat} completes the group of square {square} twice")
        self._completed.add(key)
