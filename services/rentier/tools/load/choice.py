"""Chooses a load player's command from the prompt alone."""

from random import random

from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_AUCTION, DECISION_KIND_BUY, DECISION_KIND_ROLL
from rentier.v1.play_pb2 import Prompt

_SHARE_OF_BIDS = 0.5
_RESIGN = Command(resign={})


def choose(prompt: Prompt) -> Command:
    if prompt.kind == DECISION_KIND_BUY:
        return next((each for each in prompt.legal.commands if each.HasField("buy")), prompt.default_command)
    if prompt.kind == DECISION_KIND_AUCTION and (least := prompt.legal.least_bid) and random() < _SHARE_OF_BIDS:
        return Command(bid={"amount": max(least, min(prompt.legal.most_bid, int(prompt.price * random())))})
    return prompt.default_command


def resign(prompt: Prompt) -> Command:
    """Only before a throw, where it counts at once, and no auction is open whose bids the game's log still lacks."""
    return _RESIGN if prompt.kind == DECISION_KIND_ROLL else prompt.default_command
