"""The class that every bot extends."""

from rentier.bots.view import View
from rentier.rules.commands import Claim, Command


class Bot:
    """Plays one seat of one game. Override the decisions that you care about.

    Each method returns one command, or None for the default. After a command that does not answer the decision,
    such as a mortgage or an offer, the same method is called again. A bot that raises, or whose command is refused,
    gets the default, and the game's log says so.

    A new instance is made for each game, and may remember things on `self`. When a host resumes a game it asks all
    the earlier questions again, so that memory survives. For that, and for seeds to repeat, take all randomness
    from `view.random`, and keep nothing between games.
    """

    def on_roll(self, view: View) -> Command | None:
        """Your throw is due; in jail you may first `Bail` or `UseCard`. The default is `Roll`."""
        return None

    def on_buy(self, view: View) -> Command | None:
        """You stand on a deed that the bank holds: `Buy` it, or by default `Decline`."""
        return None

    def on_auction(self, view: View) -> Command | None:
        """`view.auction` is running: `Bid` one of `view.legal.bids`, or by default `Pass`."""
        return None

    def on_place(self, view: View) -> Command | None:
        """You won a building: `Build` it. The default is the first legal street."""
        return None

    def on_debt(self, view: View) -> Command | None:
        """You lack the cash for `view.debt`. The default mortgages, then sells, or goes `Bankrupt` if it must."""
        return None

    def on_offer(self, view: View) -> Command | None:
        """`view.offer` is yours to `Accept`, counter with an `Offer`, or by default `Reject`."""
        return None

    def on_mortgages(self, view: View) -> Command | None:
        """`Redeem` any of `view.received` without further interest, or by default `Keep` them mortgaged."""
        return None

    def on_end(self, view: View) -> Command | None:
        """Your throws are done: build, redeem or trade, or by default `End` the turn."""
        return None

    def on_choose(self, view: View) -> Command | None:
        """`Choose` one of `view.choice.squares`, by default its `default`, or `Decline` if it allows that."""
        return None

    def on_upgrade(self, view: View) -> Command | None:
        """You have passed Go, and may `Upgrade` your token, or by default `Decline`."""
        return None

    def on_supply(self, view: View) -> Command | None:
        """You stand on a supply square: `Buy` one of its tiles, or by default `Decline`."""
        return None

    def on_swap(self, view: View) -> Command | None:
        """You threw the swap face: `Swap` two top tiles, or by default `Decline` and move."""
        return None

    def on_target(self, view: View) -> Command | None:
        """`Target` one of `view.targeting.rivals`. The default is `Decline`, which picks the first."""
        return None

    def on_reply(self, view: View) -> Command | None:
        """`Play` a card in answer to `view.reply`, or `Decline`. The default declines, but plays the rent waiver."""
        return None

    def on_side(self, view: View) -> Command | None:
        """`Join` a side. The default is `Decline`, which picks the smaller one."""
        return None

    def on_plan(self, view: View) -> Command | None:
        """You stand on a planning square: `Construct` one of its pieces, or by default `Decline`."""
        return None

    def on_claim(self, view: View) -> Command | None:
        """A rent in `view.claims` is yours if you `Claim` it. Unlike the others, None here lets it go."""
        return Claim()

    def on_between_turns(self, view: View) -> Command | None:
        """A rival is about to throw, and the rules let you act off turn. The default is to do nothing."""
        return None
