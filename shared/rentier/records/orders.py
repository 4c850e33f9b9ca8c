"""Standing orders: which ones a game's records leave in force, and what they play."""

from rentier.records.codec import COMMANDS
from rentier.records.mapping import enum_words
from rentier.rules.commands import Claim, Command
from rentier.rules.defaults import default_command
from rentier.rules.legal import can_give
from rentier.rules.state import State
from rentier.v1.game_pb2 import REMARK_KIND_DISCONNECTED, DecisionKind, GameRecord, StandingOrders

Orders = dict[str, tuple[type[Command], ...]]
"""By decision: the kinds of command that, if one is legal, have the player asked after all."""

_DECISIONS = {number: word for number, word in enum_words(DecisionKind.DESCRIPTOR).items() if word != "over"}


def read_orders(message: StandingOrders) -> Orders:
    """Raises a `ValueError` whose text is a clause."""
    orders: Orders = {}
    for order in message.orders:
        if (decision := _DECISIONS.get(order.decision)) is None:
            raise ValueError(f"an order names decision {order.decision}, which no player is asked")
        if decision in orders:
            raise ValueError(f"two orders name the decision {decision}")
        if unknown := [verb for verb in order.unless if verb not in COMMANDS]:
            raise ValueError(f"an order names {unknown[0][:40]!r}, which is no kind of command")
        orders[decision] = tuple(dict.fromkeys(COMMANDS[verb] for verb in order.unless))
        if len(orders[decision]) < len(order.unless):
            raise ValueError("an order names one kind of command twice")
    return orders


class OrdersInForce:
    """Give `note` every record that has no command."""

    __slots__ = ("_of",)

    def __init__(self) -> None:
        self._of: dict[int, Orders] = {}

    def __contains__(self, seat: int) -> bool:
        return seat in self._of

    def note(self, record: GameRecord) -> None:
        for remark in record.remarks:
            if remark.kind == REMARK_KIND_DISCONNECTED:
                self._of.pop(remark.seat, None)
        if record.HasField("orders_given"):
            given = record.orders_given
            if orders := read_orders(given.orders):
                self._of[given.seat] = orders
            else:
                self._of.pop(given.seat, None)

    def answer(self, state: State, seat: int) -> Command | None:
        """What they play for a seat that the game waits for."""
        return default_command(state) if self._cover(state, seat, state.waiting) else None

    def claim(self, state: State, seat: int) -> Command | None:
        """What they play for a seat that has a rent to claim."""
        return Claim() if self._cover(state, seat, "claim") else None

    def _cover(self, state: State, seat: int, decision: str) -> bool:
        if seat not in self._of or (unless := self._of[seat].get(decision)) is None:
            return False
        return not (unless and can_give(state, seat, unless))
