"""The house bot `random`."""

from rentier.bots.bot import Bot
from rentier.bots.view import View
from rentier.rules import commands as c
from rentier.rules.commands import Bundle, Command
from rentier.rules.position import Player

# With equal weights everything is soon mortgaged, and no game ever reaches hotels or a shortage of houses.
_WEIGHTS: dict[type[Command], float] = {c.Build: 40, c.Redeem: 8, c.Mortgage: 0.4, c.Sell: 0.3, c.SellGroup: 0.1}
_ANSWER_WEIGHT = 8.0
_OFFER_WEIGHT = 1.0
_RESIGN_CHANCE = 1 / 6000
_OFF_TURN_CHANCE = 0.05
_CLAIM_CHANCE = 0.8


class Erratic(Bot):
    """Plays any legal action, to find bugs. It resigns less than once in 5,000 decisions."""

    def _anything(self, view: View) -> Command | None:
        luck, legal = view.random, view.legal
        by_kind: dict[type[Command], list[Command]] = {}
        for command in legal.commands:
            by_kind.setdefault(type(command), []).append(command)
        if by_kind.pop(c.Resign, None) and view.waiting != "auction" and luck.random() < _RESIGN_CHANCE:
            return c.Resign()
        weights = {kind: _WEIGHTS.get(kind, _ANSWER_WEIGHT) for kind in by_kind}
        if legal.partners and luck.random() * (sum(weights.values()) + _OFFER_WEIGHT) < _OFFER_WEIGHT:
            offer = _any_offer(view, view.players[luck.choice(legal.partners)])
            if view.allows(offer):
                return offer
        if not weights:
            return None
        [kind] = luck.choices(list(weights), list(weights.values()))
        if kind is c.Bid:
            return c.Bid(legal.bids[int(len(legal.bids) * luck.random() ** 8)])
        return luck.choice(by_kind[kind])

    on_roll = on_buy = on_auction = on_place = on_debt = on_offer = on_mortgages = on_end = _anything
    on_choose = on_upgrade = on_supply = on_swap = on_target = on_reply = on_side = on_plan = _anything

    def on_claim(self, view: View) -> Command | None:
        return c.Claim() if view.random.random() < _CLAIM_CHANCE else None

    def on_between_turns(self, view: View) -> Command | None:
        return self._anything(view) if view.random.random() < _OFF_TURN_CHANCE else None


def _any_offer(view: View, partner: Player) -> c.Offer:
    luck, me = view.random, view.me
    cash = int(luck.random() ** 3 * view.options.start_cash / 3) * luck.choice((-1, 0, 1))
    return c.Offer(partner.seat, _any_bundle(view, me, partner, cash), _any_bundle(view, partner, me, -cash))


def _any_bundle(view: View, giver: Player, taker: Player, cash: int) -> Bundle:
    """Half the time it picks among deeds whose group the taker has a share of, so that groups do come together."""
    luck, deeds = view.random, giver.deeds
    if luck.random() < 0.5:
        deeds = tuple(deed for deed in deeds if taker.seat in map(view.owner, view.group(deed)))
    chosen = luck.sample(deeds, luck.randint(0, min(2, len(deeds))))
    return Bundle(chosen, luck.randint(0, len(giver.cards)), max(cash, 0))
