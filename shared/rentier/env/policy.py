"""The bot that plays a trained policy."""

from abc import ABC, abstractmethod
from typing import SupportsIndex

from rentier.bots.bot import Bot
from rentier.bots.view import View
from rentier.env.encoding import Encoding, Mask, Observation
from rentier.rules.commands import Command


class PolicyBot(Bot, ABC):
    """Write `act`, and set `players` and `offers` as they were in training. It also plays at a smaller table."""

    players = 4
    offers = True
    _encoding: Encoding | None = None

    @abstractmethod
    def act(self, observation: Observation, mask: Mask, view: View) -> SupportsIndex:
        """One of the actions in the mask. Take any randomness from `view.random`, so that a seed repeats the game."""

    def _decide(self, view: View) -> Command | None:
        if (encoding := self._encoding) is None:
            encoding = self._encoding = Encoding(view.edition, self.players, offers=self.offers)
        legal = encoding.legal(view)
        return encoding.command_among(view, self.act(encoding.observation(view), encoding.mask_of(legal), view), legal)

    on_roll = on_buy = on_auction = on_place = on_debt = on_offer = on_mortgages = on_end = _decide
    on_choose = on_upgrade = on_supply = on_swap = on_target = on_reply = on_side = on_plan = _decide
