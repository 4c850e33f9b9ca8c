"""The house bot `trader`."""

from collections.abc import Iterator
from functools import partial

from rentier.bots.tactics import bid_up_to, leave_jail_while_safe, redeem_with, worst_rent
from rentier.bots.towers import bargain
from rentier.bots.valuation import building_yield, gain
from rentier.bots.variants import VariantAware
from rentier.bots.view import View
from rentier.rules.commands import Accept, Build, Bundle, Buy, Command, Mortgage, Offer
from rentier.rules.position import Player

_ROUNDS_BETWEEN_OFFERS = 4
# A rival's gain counts against ours, but for less, since the other rivals share the harm.
_ENVY = 0.6
# Auction prices, as multiples of the printed price.
_BARGAIN_MARKUP = 0.5
_RUINOUS_MARKUP = 3


class Trader(VariantAware):
    """Values deeds by the groups that they make or block, trades for groups, and builds where it pays best."""

    def _spare(self, view: View) -> int:
        return _spare(view)

    def on_roll(self, view: View) -> Command | None:
        if not self._is_classic and (move := self._before_roll(view)):
            return move
        return leave_jail_while_safe(view)

    def on_buy(self, view: View) -> Command | None:
        square = view.me.at
        if view.me.kept and (card := bargain(view)):
            return card
        if _auction_is_better(view, square):
            return None
        price = view.squares[square].price
        if price <= view.me.cash:
            return Buy()
        loose = [deed for deed in _loose_deeds(view) if view.allows(Mortgage(deed))]
        return Mortgage(min(loose, key=view.rent)) if loose and price <= _spendable(view) else None

    def on_auction(self, view: View) -> Command | None:
        auction = view.auction
        if auction is None:
            return None
        if auction.lot != "deed":
            return bid_up_to(view, min(2 * view.squares[auction.square].house_price, _spare(view)))
        blocked = max((gain(view, rival, [auction.square]) for rival in view.rivals), default=0)
        value = max(gain(view, view.me, [auction.square]), int(blocked * _ENVY))
        return bid_up_to(view, min(value, _spendable(view)))

    def on_place(self, view: View) -> Command | None:
        allowed = [site for site in view.sites if view.allows(Build(site))]
        return Build(max(allowed, key=partial(building_yield, view)))

    def on_offer(self, view: View) -> Command | None:
        offer = view.offer
        if offer is None or offer.get.cash > max(_spare(view), 0):
            return None
        mine, theirs = _gains(view, view.players[offer.maker], give=offer.get, get=offer.give)
        return Accept(offer.number) if mine > 0 and mine >= theirs * _ENVY else None

    def on_end(self, view: View) -> Command | None:
        if not self._is_classic and (move := self._before_end(view)):
            return move
        me = view.me
        if me.groups or any(map(view.is_mortgaged, me.deeds)):
            spare = _spare(view)
            if sites := [site for site in view.sites if view.squares[site].house_price <= spare]:
                return Build(max(sites, key=partial(building_yield, view)))
            if redemption := redeem_with(view, spare):
                return redemption
        if me.offers_made or (view.round + me.seat) % _ROUNDS_BETWEEN_OFFERS or view.edition.tower_slots:
            return None
        offers = [offer for offer in _offers(view) if view.allows(offer)]
        return view.random.choice(offers) if offers else None


def _spare(view: View) -> int:
    return view.me.cash - min(worst_rent(view), view.options.salary)


def _loose_deeds(view: View) -> list[int]:
    me = view.me
    return [deed for deed in me.deeds if not view.is_mortgaged(deed) and view.group(deed) not in me.groups]


def _spendable(view: View) -> int:
    """What can be paid without touching a whole group."""
    return _spare(view) + sum(view.squares[deed].mortgage for deed in _loose_deeds(view))


def _auction_is_better(view: View, square: int) -> bool:
    """Whether to decline: this table's auctions go for a song, or else its bidders ruin themselves.

    It risks one plain deed to find out.
    """
    if view.options.no_auctions or view.me.side or view.edition.tower_slots:
        return False  # there is no auction, or a race is not worth the risk
    if not view.sales:
        return all(view.owner(deed) is None for deed in view.group(square))
    markups = [price / view.squares[sold].price for sold, price in view.sales]
    is_key = gain(view, view.me, [square]) > _RUINOUS_MARKUP * view.squares[square].price
    return max(markups) <= _BARGAIN_MARKUP or (max(markups) >= _RUINOUS_MARKUP and not is_key)


def _gains(view: View, partner: Player, give: Bundle, get: Bundle) -> tuple[int, int]:
    cash = get.cash - give.cash + (get.cards - give.cards) * view.options.jail_fine // 2
    return gain(view, view.me, get.deeds, give.deeds) + cash, gain(view, partner, give.deeds, get.deeds) - cash


def _offers(view: View) -> Iterator[Offer]:
    """Ways to complete a group, for cash or for a group of the rival's, with the gain split evenly."""
    for rival in view.rivals:
        for wanted in _completions(view, view.me, rival):
            swaps = [deeds for deeds in _completions(view, rival, view.me) if deeds[0] not in view.group(wanted[0])]
            for given in ([], *swaps):
                mine, theirs = _gains(view, rival, Bundle(given), Bundle(wanted))
                cash = (mine - theirs) // 2
                if mine + theirs > 0 and cash <= _spare(view):
                    yield Offer(rival.seat, Bundle(given, cash=max(cash, 0)), Bundle(wanted, cash=max(-cash, 0)))


def _completions(view: View, taker: Player, giver: Player) -> Iterator[list[int]]:
    """For each colour group that the two share between them, the giver's streets."""
    for group in dict.fromkeys(view.group(deed) for deed in taker.deeds if view.squares[deed].kind == "street"):
        missing = [street for street in group if view.owner(street) != taker.seat]
        if missing and all(view.owner(street) == giver.seat for street in missing):
            yield missing
