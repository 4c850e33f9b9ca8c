"""Standing orders: the decisions that the server answers for a player, with the default."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rentier.bots.roster import DECISIONS
from rentier.errors import InputError
from rentier.records.codec import COMMANDS
from rentier.rules import Command
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameOpening, StandingOrder, StandingOrders

_ORDERABLE = [method.removeprefix("on_") for method in DECISIONS if method != "on_between_turns"]


@dataclass(frozen=True)
class Order:
    """Has the server play the default at one kind of decision, without asking. `Order("roll")` throws for you.

    `decision` is the name of a bot's method without its `on_`. You are asked after all when a command of one of the
    classes in `unless` is legal, as with `Order("end", unless=[Build])`.
    """

    decision: str
    unless: Collection[type[Command]] = ()

    def __post_init__(self) -> None:
        if self.decision not in _ORDERABLE:
            raise InputError(f"An order is for one of {', '.join(_ORDERABLE)}, not {self.decision!r}.")
        if not (isinstance(self.unless, Collection) and all(kind in COMMANDS.values() for kind in self.unless)):
            raise InputError(f"unless takes a list of command classes, such as [Build], not {self.unless!r}.")


def checked_orders(orders: Iterable[Order]) -> list[Order]:
    by_decision: dict[str, Order] = {}
    for order in orders:
        if not isinstance(order, Order):
            raise InputError(f"A standing order is a rentier.client.Order, not {order!r}.")
        if by_decision.setdefault(order.decision, order) != order:
            raise InputError(f"There are two different orders for {order.decision}.")
    return list(by_decision.values())


def orders_message(orders: Iterable[Order]) -> StandingOrders:
    return StandingOrders(
        orders=[
            StandingOrder(
                decision=f"DECISION_KIND_{order.decision.upper()}",
                unless=[name for name, kind in COMMANDS.items() if kind in order.unless],
            )
            for order in orders
        ]
    )


def orders_for_a_bot(overridden: Collection[str], own: Collection[Order], opening: GameOpening) -> list[Order]:
    """The player's `own` orders, and those that change nothing in the game of a bot that has these methods."""
    asked = {method.removeprefix("on_") for method in overridden} | {order.decision for order in own}
    if opening.options.off_turn and sum(seat.control == CONTROL_OUTSIDE for seat in opening.seats) > 1:
        asked.add("roll")  # a throw by order would leave an outside rival no moment to act between turns
    return [*own, *(Order(decision) for decision in _ORDERABLE if decision not in asked)]
