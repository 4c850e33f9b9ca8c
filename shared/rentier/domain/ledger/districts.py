"""The books of a game of districts: the pieces on each, the waiver, and the sums that depend on them."""

from collections import Counter

from google.protobuf.message import Message

from rentier.domain.ledger.mechanic_books import Holdings, MechanicBooks
from rentier.domain.ledger.tariff import BANK, Discrepancy
from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameOpening

_BLOCKS_IN_A_PIECE = 3
_BLOCKS = (edition_pb2.PIECE_KIND_RESIDENTIAL, edition_pb2.PIECE_KIND_INDUSTRIAL)
_FREE = (edition_pb2.PIECE_KIND_BONUS, edition_pb2.PIECE_KIND_HAZARD, edition_pb2.PIECE_KIND_RAILROAD)


class DistrictBooks(MechanicBooks):
    def __init__(self, opening: GameOpening, holdings: Holdings) -> None:
        super().__init__(opening, holdings)
        self._on: dict[int, Counter[str]] = {}  # by square
        self._waiver = BANK

    def post(self, entry: Message, cause: pb.Event) -> None:
        if isinstance(entry, pb.PiecesPlaced):
            self._place(entry, cause)
        elif isinstance(entry, pb.PieceMoved):
            is_the_waiver = self._kind_of(entry.piece) == edition_pb2.PIECE_KIND_WAIVER
            if not is_the_waiver or entry.giver != self._waiver or not self._holdings.is_open(entry.taker):
                raise Discrepancy(f"the piece {entry.piece!r} cannot go from account {entry.giver} to {entry.taker}")
            self._waiver = entry.taker
        elif isinstance(entry, pb.RentWaived):
            if entry.seat == BANK or entry.seat != self._waiver:
                raise Discrepancy(f"account {entry.seat} does not hold the waiver")
        else:
            super().post(entry, cause)

    def note(self, event: pb.Event) -> None:
        super().note(event)
        moved = event.deed_moved
        if moved.taker == BANK and self._count(moved.square, *_FREE) < self._on.get(moved.square, Counter()).total():
            raise Discrepancy(f"the deed of square {moved.square} returns to the bank with buildings on it")

    def charge(self, paid: pb.Paid) -> int | None:
        hazards = self._standing(paid.square, edition_pb2.PIECE_KIND_HAZARD)
        return sum(piece.price for piece, _ in hazards) if hazards and paid.reason == pb.REASON_DEMOLITION else None

    def salary(self, seat: int) -> int:
        stadiums = (x for deed in self._deeds_of(seat) for x in self._standing(deed, edition_pb2.PIECE_KIND_STADIUM))
        return self._options.salary + sum(piece.salary * count for piece, count in stadiums)

    def mortgage_value(self, square: int) -> int:
        """The district's rent. One that the edition does not list is 0."""
        deeds, group = self._deeds_of(self._holdings.holder[square]), self._group_of(square)
        is_spoilt = self._count(square, edition_pb2.PIECE_KIND_HAZARD)
        blocks = self._count(square, *((edition_pb2.PIECE_KIND_INDUSTRIAL,) if is_spoilt else _BLOCKS))
        is_doubled = any(
            self._count(deed, edition_pb2.PIECE_KIND_TOWER)
            or (deed in group and self._count(deed, edition_pb2.PIECE_KIND_SKYSCRAPER))
            for deed in deeds
        )
        return sum(self._edition.squares[square].rents[blocks : blocks + 1]) * (2 if is_doubled else 1)

    def worth(self, seat: int) -> int:
        earning = (deed for deed in self._deeds_of(seat) if deed not in self._holdings.pledged)
        return self._holdings.cash[seat] + sum(map(self.mortgage_value, earning))

    def pieces_of(self, account: int) -> Counter[str]:
        """A player's blocks count singly, and the bank's stock counts pieces."""
        waivers = [id_ for id_ in self._pieces if self._kind_of(id_) == edition_pb2.PIECE_KIND_WAIVER]
        held = Counter(waivers * (self._waiver == account))
        if account == BANK:
            return held + Counter({id_: self._stock(id_) for id_ in self._pieces if id_ not in waivers})
        return sum((self._on.get(deed, Counter()) for deed in self._deeds_of(account)), held)

    def _kind_of(self, id_: str) -> int:
        return self._pieces[id_].kind if id_ in self._pieces else edition_pb2.PIECE_KIND_UNSPECIFIED

    def _standing(self, square: int, *kinds: int) -> list[tuple[edition_pb2.Piece, int]]:
        counts = self._on.get(square, {}).items()
        return [(self._pieces[id_], count) for id_, count in counts if count and self._pieces[id_].kind in kinds]

    def _count(self, square: int, *kinds: int) -> int:
        return sum(count for _, count in self._standing(square, *kinds))

    def _stock(self, id_: str) -> int:
        holds = _BLOCKS_IN_A_PIECE if self._kind_of(id_) in _BLOCKS else 1
        return self._pieces[id_].count - sum(-(-counts[id_] // holds) for counts in self._on.values())

    def _place(self, placed: pb.PiecesPlaced, cause: pb.Event) -> None:
        square, id_, kind = placed.square, placed.piece, self._kind_of(placed.piece)
        self._require_player(placed.seat)
        if square not in self._holdings.holder or kind in (
            edition_pb2.PIECE_KIND_UNSPECIFIED,
            edition_pb2.PIECE_KIND_WAIVER,
        ):
            raise Discrepancy(f"the piece {id_!r} cannot stand on square {square}")
        if (placed.count < 0 or kind not in _FREE) and self._holdings.holder[square] != placed.seat:
            raise Discrepancy(f"account {placed.seat} does not hold the deed of square {square}")
        if placed.count > 1 or (placed.count > 0 and kind not in _FREE and not self._is_earned(placed, cause)):
            raise Discrepancy(f"the piece {id_!r} on square {square} is not paid for")
        counts = self._on.setdefault(square, Counter())
        counts[id_] += placed.count
        sizes = sum(piece.size * count for piece, count in self._standing(square, *_FREE))
        if counts[id_] < 0 or self._count(square, *_BLOCKS) + sizes >= max(1, len(self._edition.squares[square].rents)):
            raise Discrepancy(f"square {square} cannot hold {counts[id_]} of the piece {id_!r}")
        if self._stock(id_) < 0:
            raise Discrepancy(f"more of the piece {id_!r} stand on the board than the edition has")

    def _is_earned(self, placed: pb.PiecesPlaced, cause: pb.Event) -> bool:
        """Whether a block or a landmark has been paid for, or comes with a card."""
        piece, square, paid = self._pieces[placed.piece], self._edition.squares[placed.square], cause.paid
        prices: dict[int, int] = {
            edition_pb2.PIECE_KIND_RESIDENTIAL: square.house_price,
            edition_pb2.PIECE_KIND_INDUSTRIAL: square.industrial_price,
            edition_pb2.PIECE_KIND_SKYSCRAPER: square.skyscraper_price,
        }
        price, payment = (
            prices.get(piece.kind, piece.price),
            (paid.reason, paid.payer, paid.payee, paid.square, paid.amount),
        )
        if not price or payment == (pb.REASON_BUILDING, placed.seat, BANK, placed.square, price):
            return True
        card, player = self._card, self._player
        self._begin(None, BANK)
        is_a_gift = card is not None and card.effect == edition_pb2.EFFECT_FREE_BLOCK and player == placed.seat
        return is_a_gift and piece.kind == edition_pb2.PIECE_KIND_RESIDENTIAL
