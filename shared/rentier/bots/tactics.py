"""Moves that more than one house bot makes."""

from rentier.bots.view import View
from rentier.rules.commands import Bail, Bid, Command, Mortgage, Redeem, UseCard


def leave_jail(view: View) -> Command | None:
    if view.me.cards:
        return UseCard()
    if view.me.cash >= view.options.jail_fine:
        return Bail()
    return next((Mortgage(deed) for deed in view.me.deeds if view.allows(Mortgage(deed))), None)


def leave_jail_while_safe(view: View) -> Command | None:
    """Jail is the best place to be once one rent can cost more than a lap earns."""
    return leave_jail(view) if view.me.jailed and worst_rent(view) <= view.options.salary else None


def worst_rent(view: View) -> int:
    return max((view.rent(deed) for rival in view.rivals for deed in rival.deeds), default=0)


def bid_up_to(view: View, limit: int) -> Command | None:
    """Names the limit in a sealed auction, and in an open one goes a third of the way there."""
    bids, auction = view.legal.bids, view.auction
    if auction is None or not bids or limit < bids[0]:
        return None
    steps = (min(limit, bids[-1]) - bids[0]) // bids.step
    return Bid(bids[steps if auction.sealed else 0 if auction.leader is None else steps // 3])


def redeem_with(view: View, spare: int) -> Command | None:
    """Lifts one mortgage out of spare cash, in a whole group first."""
    grouped = {street for group in view.me.groups for street in group}
    for deed in sorted(filter(view.is_mortgaged, view.me.deeds), key=lambda deed: deed not in grouped):
        if max(view.squares[deed].price, view.redemption_price(deed)) <= spare and view.allows(Redeem(deed)):
            return Redeem(deed)
    return None
