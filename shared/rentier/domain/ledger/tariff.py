"""Checks payments whose amounts the edition fixes, and tracks the tokens' levels and the pot, which they depend on."""

from rentier.v1 import edition_pb2
from rentier.v1 import events_pb2 as pb
from rentier.v1.game_pb2 import GameOpening

BANK = -1
_HOST_FINE, _SPEED_DIE_CASH, _SPEED_DIE_MOST = 50, 1000, 3
_ANY_SUM = set(pb.Reason.values()) - {pb.REASON_FINE, pb.REASON_UPGRADE, pb.REASON_POT, pb.REASON_SNAKE_EYES}
_INTO_THE_POT = (pb.REASON_TAX, pb.REASON_CARD, pb.REASON_JAIL_FINE, pb.REASON_FINE)


class Discrepancy(Exception):
    pass


def starting_cash(opening: GameOpening) -> int:
    edition, options = opening.edition, opening.options
    cash = options.start_cash - edition.less_per_player * (len(opening.seats) - edition.min_players)
    if options.speed_die:
        cash += edition.speed_die_cash if edition.HasField("speed_die_cash") else _SPEED_DIE_CASH
    return cash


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
        self._pot = 0
        self.awaits_upgrade = False

    def effect_of(self, card: str) -> int:
        return found.effect if (found := self._card(card)) is not None else edition_pb2.EFFECT_UNSPECIFIED

    def pay_out(self, paid: pb.Paid, cause: pb.Event) -> bool:
        """Whether the bank owes this, which is not for a deed or a building."""
        reason, seat, amount = paid.reason, paid.payee, paid.amount
        if reason == pb.REASON_SALARY:
            return cause.HasField("moved") and cause.moved.seat == seat and self._is_salary(amount, cause.moved)
        if reason == pb.REASON_CARD:
            card = self._drawn(cause, seat, edition_pb2.EFFECT_COLLECT)
            return card is not None and amount == card.amount + card.per_level * (self._levels[seat] - 1)
        if reason == pb.REASON_SNAKE_EYES:
            thrown = cause.thrown
            counts = thrown.seat == seat and thrown.purpose in (pb.PURPOSE_MOVE, pb.PURPOSE_JAIL)
            return counts and list(thrown.dice) == [1, 1] and amount == self._options.snake_eyes
        if reason == pb.REASON_POT and amount == self._pot and self._is_parking(paid.square):
            self._pot = 0
            return True
        return False

    def take_in(self, paid: pb.Paid) -> None:
        """For a payment that a player makes."""
        reason = paid.reason
        if reason not in _ANY_SUM:
            if paid.payee != BANK or paid.amount != self._charge(reason):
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

    def _is_salary(self, amount: int, moved: pb.Moved) -> bool:
        salary = self._salaries[moved.seat]
        if self._double_go and moved.square == 0:
            amount -= salary
        return 0 < amount <= salary * self._most_laps and amount % salary == 0

    def _is_parking(self, square: int) -> bool:
        squares = self._edition.squares
        return square < len(squares) and squares[square].kind == edition_pb2.SQUARE_KIND_PARKING

    def _card(self, id_: str) -> edition_pb2.Card | None:
        """Few records name a card, and an index of them would be half of a ledger's memory."""
        return next((card for card in reversed(self._edition.cards) if card.id == id_), None)

    def _drawn(self, cause: pb.Event, seat: int, effect: int) -> edition_pb2.Card | None:
        card = self._card(cause.card_drawn.card)
        return card if card is not None and card.effect == effect and cause.card_drawn.seat == seat else None

    def _charge(self, reason: int) -> int | None:
        if reason == pb.REASON_FINE:
            return self._edition.host_fine if self._edition.HasField("host_fine") else _HOST_FINE
        return self._edition.level_price if reason == pb.REASON_UPGRADE and self._top_level > 1 else None
