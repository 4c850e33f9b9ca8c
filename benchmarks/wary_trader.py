"""A rival for `expert` that is hard to cheat. It shares no code with `expert`, and is never part of its training."""

from collections.abc import Collection, Iterator

from rentier.bots import Trader, View
from rentier.bots.tactics import bid_up_to
from rentier.rules import Accept, Bundle, Buy, Command, Offer
from rentier.rules.position import Player

# How often each street of a new group is taken to be landed on, by each rival.
_VISITS = 0.6
# What a deed is worth as a multiple of its price: any deed, and one of a group that lacks only one more.
_ANY_DEED, _NEARLY = 1.3, 2
# It accepts only if it gains this share of what the maker gains.
_FAIR_SHARE = 0.9
_RESERVE = 100


class WaryTrader(Trader):
    """Prices a group by the houses that its owner could pay for, and counts a rival's gain almost as its own loss."""

    def on_buy(self, view: View) -> Command | None:
        return Buy() if view.allows(Buy()) else super().on_buy(view)

    def on_auction(self, view: View) -> Command | None:
        if (auction := view.auction) is None or auction.lot != "deed":
            return super().on_auction(view)
        price, deed = view.squares[auction.square].price, [auction.square]
        value = price + max(_gain(view, player, deed, (), -price) for player in (view.me, *view.rivals))
        return bid_up_to(view, int(min(value, _funds(view, view.me, view.me.deeds) - _RESERVE)))

    def on_offer(self, view: View) -> Command | None:
        if (offer := view.offer) is None:
            return None
        cash = offer.give.cash - offer.get.cash
        mine, theirs = _gains(view, view.players[offer.maker], offer.get.deeds, offer.give.deeds, cash)
        return Accept(offer.number) if mine > max(0, _FAIR_SHARE * theirs) else None

    def on_end(self, view: View) -> Command | None:
        if (move := super().on_end(view)) and not isinstance(move, Offer):
            return move
        if view.me.offers_made or (view.round + view.me.seat) % 3:
            return None
        offers = list(filter(view.allows, _even_offers(view)))
        return view.random.choice(offers) if offers else None


def _even_offers(view: View) -> Iterator[Offer]:
    for rival in view.rivals:
        for gets in _last_streets(view, view.me, rival):
            swaps = (deeds for deeds in _last_streets(view, rival, view.me) if deeds[0] not in view.group(gets[0]))
            for gives in ((), *swaps):
                gains = {x: _gains(view, rival, gives, gets, x) for x in range(-view.me.cash, rival.cash + 1, 50)}
                cash = max(gains, key=lambda x: min(gains[x]))
                if min(gains[cash]) > 0:
                    yield Offer(rival.seat, Bundle(gives, cash=max(-cash, 0)), Bundle(gets, cash=max(cash, 0)))


def _last_streets(view: View, taker: Player, giver: Player) -> Iterator[tuple[int, ...]]:
    for group in dict.fromkeys(view.group(x) for x in taker.deeds if view.squares[x].kind == "street"):
        if (missing := tuple(x for x in group if x not in taker.deeds)) and set(missing) <= set(giver.deeds):
            yield missing


def _gains(
    view: View, partner: Player, gives: Collection[int], gets: Collection[int], cash: int
) -> tuple[float, float]:
    return _gain(view, view.me, gets, gives, cash), _gain(view, partner, gives, gets, -cash)


def _gain(view: View, player: Player, gets: Collection[int], gives: Collection[int], cash: int) -> float:
    after = [deed for deed in (*player.deeds, *gets) if deed not in gives]
    return _value(view, player, after, cash) - _value(view, player, player.deeds, 0)


def _funds(view: View, player: Player, deeds: Collection[int]) -> int:
    loose = (x for x in deeds if not view.is_mortgaged(x) and not all(other in deeds for other in view.group(x)))
    return player.cash + sum(view.squares[x].mortgage for x in loose)


def _value(view: View, player: Player, deeds: Collection[int], cash: int) -> float:
    value, funds = float(cash), _funds(view, player, deeds) + cash + 2 * view.options.salary
    for group in dict.fromkeys(view.group(deed) for deed in sorted(deeds, reverse=True)):
        held = [view.squares[deed] for deed in group if deed in deeds]
        value += sum(x.price for x in held) * (_NEARLY if len(held) >= len(group) - 1 > 0 else _ANY_DEED)
        value -= sum(view.redemption_price(deed) for deed in group if deed in deeds and view.is_mortgaged(deed))
        if len(held) == len(group) and held[0].kind == "street":
            built, row = min(map(view.buildings, group)), sum(x.house_price for x in held)
            added = max(0, min(3 - built, funds // row))
            funds -= added * row
            value += _VISITS * len(view.rivals) * sum(x.rents[max(1, built + added)] for x in held)
    return value
