"""Checks payments whose amounts the edition fixes, and tracks the tokens' levels and the pot, which they depend on."""

from functools import lru_cache
from typing import Final

from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameOpening

BANK: Final = -1
_HOST_FINE, _SPEED_DIE_CASH, _SPEED_DIE_MOST = 50, 1000, 3
_FIXED_SUMS = {pb.REASON_FINE, pb.REASON_UPGRADE, pb.REASON_POT, pb.REASON_SNAKE_EYES, pb.REASON_FARE}
_FIXED_SUMS |= {pb.REASON_TILE, pb.REASON_FOUNDATION, pb.REASON_DEMOLITION}
_ANY_SUM = set(pb.Reason.values()) - _FIXED_SUMS
FARES = (edition_pb2.SQUARE_KIND_TRAVEL, edition_pb2.SQUARE_KIND_AIRPORT)
KEPT = (
    *(edition_pb2.EFFECT_SEAT_CARD, edition_pb2.EFFECT_FREE_HOUSE, edition_pb2.EFFECT_FORCED_SWAP),
    *(
        edition_pb2.EFFECT_BARGAIN,
        edition_pb2.EFFECT_OUTBUY,
        edition_pb2.EFFECT_REVERSE_RENT,
        edition_pb2.EFFECT_CANCEL,
    ),
)
_INTO_THE_POT = (pb.REASON_TAX, pb.REASON_CARD, pb.REASON_JAIL_FINE, pb.REASON_FINE)


class Discrepancy(Exception):
    pass


def starting_cash(opening: GameOpening) -> int:
    edition, options = opening.edition, opening.options
    cash = options.start_cash - edition.less_per_player * (len(opening.seats) - edition.min_players)
    if options.speed_die:
        cash += edition.speed_die_cash if edition.HasField("speed_die_cash") else _SPEED_DIE_CASH
    return cash


@lru_cache(maxsize=64)
def _places_of(ids: tuple[str, ...]) -> dict[str, int]:
    """Games share it, since it would be half of a ledger's memory."""
    return {id_: place for place, id_ in enumerate(ids)}


class Tariff:
    """Wherever a method takes a `cause`, that is the event before in the same record."""

    def __init__(self, opening: GameOpening) -> None:
        self._edition, self._options = edition, options = opening.edition, opening.options
        self._top_level = edition.levels if edition_pb2.MECHANIC_LEVELS in edition.mechanics else 1
        self._levels = dict.fromkeys(range(len(opening.seats)), 1)
        self._salaries = dict.fromkeys(self._levels, options.salary)
        # One move passes Go more than once only where a throw can be longer than the board.
        longest = sum(edition.dice) + _SPEED_DIE_MOST * options.speed_die
        self._most_laps = max(1, -(-longest // max(1, len(edition.squares))))
        self._double_go, self._has_pot = options.double_go, options.parking_pot
        self._card_places = _places_of(tuple([card.id for card in edition.cards]))
        self._pot = 0
        self.awaits_upgrade = False

    def may_move(self, moved: pb.CardMoved) -> bool:
        """Only a jail card goes from player to player."""
        if (card := self._card(moved.card)) is None:
            return False
        is_kept = card.effect in KEPT or card.when == edition_pb2.TIMING_TURN
        return card.effect == edition_pb2.EFFECT_JAIL_CARD or (is_kept and BANK in (moved.giver, moved.taker))

    def pay_out(self, paid: pb.Paid, cause: pb.Event, salary: int) -> bool:
        """Whether the bank owes this, which is not for a deed or a building. `salary` is a mechanic's, or zero."""
        reason, seat, amount = paid.reason, paid.payee, paid.amount
        if reason == pb.REASON_SALARY and paid.HasField("square"):
            return self._is_second_salary(paid, cause, salary or self._salaries[seat])
        if reason == pb.REASON_SALARY:
            has_moved = cause.HasField("moved") and cause.moved.seat == seat
            return has_moved and self._is_salary(amount, cause.moved, salary or self._salaries[seat])
        if reason == pb.REASON_CARD:
            card = self._drawn(cause, seat, edition_pb2.EFFECT_COLLECT)
            return card is not None and amount == card.amount + card.per_level * (self._levels[seat] - 1)
        if reason == pb.REASON_SNAKE_EYES:
            thrown = cause.thrown
            counts = thrown.seat == seat and thrown.purpose in (pb.PURPOSE_MOVE, pb.PURPOSE_JAIL)
            return counts and list(thrown.dice) == [1, 1] and amount == self._options.snake_eyes
        if (
            reason == pb.REASON_POT
            and amount == self._pot
            and self._is_of_kind(paid.square, edition_pb2.SQUARE_KIND_PARKING)
        ):
            self._pot = 0
            return True
        return False

    def take_in(self, paid: pb.Paid, charge: int | None) -> None:
        """For a payment that a player makes. `charge` is what a mechanic asks for it, if that has a say."""
        reason = paid.reason
        if reason not in _ANY_SUM:
            if paid.payee != BANK or paid.amount != (charge or self._charge(paid)):
                raise Discrepancy(f"nothing in the edition has account {paid.payer} pay {paid.amount} for that")
            if reason == pb.REASON_UPGRADE:
                self.require_upgrade_given()
                self.awaits_upgrade = True
        if self._has_pot and reason in _INTO_THE_POT and paid.payee == BANK:
            self._pot += paid.amount

    def upgrade(self, upgraded: pb.Upgraded, cause: pb.Event) -> None:
        seat, level = upgraded.seat, upgraded.level
        if level != self._levels[seat] + 1 or level > self._top_level:
            raise Discrepancy(f"account {seat} cannot go from level {self._levels[seat]} to level {level}")
        if cause.paid.reason == pb.REASON_UPGRADE and cause.paid.payer == seat:
            self.awaits_upgrade = False
        elif self._edition.level_price and self._drawn(cause, seat, edition_pb2.EFFECT_UPGRADE) is None:
            raise Discrepancy(f"account {seat} goes up a level with no payment and no card")
        self._levels[seat] = level
        self._salaries[seat] += self._edition.level_salary

    def require_upgrade_given(self) -> None:
        if self.awaits_upgrade:
            raise Discrepancy("a level is paid for, and not given")

    def _is_salary(self, amount: int, moved: pb.Moved, salary: int) -> bool:
        if self._double_go and moved.square == 0:
            amount -= salary
        return 0 < amount <= salary * self._most_laps and amount % salary == 0

    def _is_second_salary(self, paid: pb.Paid, cause: pb.Event, usual: int) -> bool:
        """The salaries of one move come in the order of their squares, with Go's first."""
        earlier, seat = cause.paid, paid.payee
        follows = (
            (cause.HasField("moved") and cause.moved.seat == seat)
            or (cause.HasField("lapped") and cause.lapped.seat == seat)
            or ((earlier.reason, earlier.payee) == (pb.REASON_SALARY, seat) and earlier.square < paid.square)
        )
        if not (follows and self._is_of_kind(paid.square, edition_pb2.SQUARE_KIND_SALARY)):
            return False
        salary = self._edition.squares[paid.square].salary or usual
        return paid.amount <= salary * self._most_laps and paid.amount % salary == 0

    def _is_of_kind(self, square: int, *kinds: int) -> bool:
        squares = self._edition.squares
        return square < len(squares) and squares[square].kind in kinds

    def _card(self, id_: str) -> edition_pb2.Card | None:
        return self._edition.cards[self._card_places[id_]] if id_ in self._card_places else None

    def _drawn(self, cause: pb.Event, seat: int, effect: int) -> edition_pb2.Card | None:
        card = self._card(cause.card_drawn.card)
        return card if card is not None and card.effect == effect and cause.card_drawn.seat == seat else None

    def _charge(self, paid: pb.Paid) -> int | None:
        reason = paid.reason
        if reason == pb.REASON_FARE and self._is_of_kind(paid.square, *FARES):
            return self._edition.squares[paid.square].price
        if reason == pb.REASON_FINE:
            return self._edition.host_fine if self._edition.HasField("host_fine") else _HOST_FINE
        return self._edition.level_price if reason == pb.REASON_UPGRADE and self._top_level > 1 else None
