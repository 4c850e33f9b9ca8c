"""Chooses a load player's command from the prompt alone, and has the standing orders that make the same choices."""

from random import random

from rentier.v1 import game_pb2 as game
from rentier.v1.commands_pb2 import Command
from rentier.v1.play_pb2 import Prompt

_SHARE_OF_BIDS = 0.5
_RESIGN = Command(resign={})
# For each decision but an auction: the kinds of command that the player gives if it can, in place of the default.
_WANTED: dict[game.DecisionKind, tuple[str, ...]] = {
    game.DECISION_KIND_ROLL: ("use_card", "bail"),
    game.DECISION_KIND_BUY: ("buy",),
    game.DECISION_KIND_END: ("build",),
    game.DECISION_KIND_PLACE: (),
    game.DECISION_KIND_DEBT: (),
    game.DECISION_KIND_MORTGAGES: (),
}
ORDERS = game.StandingOrders(orders=[{"decision": kind, "unless": verbs} for kind, verbs in _WANTED.items()])


def choose(prompt: Prompt) -> Command:
    if prompt.kind == game.DECISION_KIND_AUCTION and (least := prompt.legal.least_bid) and random() < _SHARE_OF_BIDS:
        amount = min(prompt.legal.most_bid, int(prompt.price * random()))
        return Command(bid={"amount": max(least, amount - amount % (prompt.legal.bid_step or 1))})
    return _wanted_in(prompt) or prompt.default_command


def orders_answer(prompt: Prompt) -> bool:
    return prompt.kind in _WANTED and _wanted_in(prompt) is None


def _wanted_in(prompt: Prompt) -> Command | None:
    verbs = _WANTED.get(prompt.kind, ())
    return next((each for each in prompt.legal.commands if each.WhichOneof("kind") in verbs), None)


def resign(prompt: Prompt) -> Command:
    """Only before a throw, where it counts at once, and no auction is open whose bids the game's log still lacks."""
    return _RESIGN if prompt.kind == game.DECISION_KIND_ROLL else prompt.default_command
