"""A decision in words, and its legal answers with their names and prices."""

from collections.abc import Iterator, Sequence

from rentier.bots import View
from rentier.cli.playing.board import deed_in_words, holding_in_words
from rentier.rules import commands as c
from rentier.rules.commands import Answer, Bundle, Command
from rentier.rules.defaults import default_command
from rentier.rules.mortgage import interest_on
from rentier.rules.state import State
from rentier.story import Narrator, counted, listed

_RAISING = (c.Mortgage, c.Sell, c.SellGroup)
_FIRST = (c.Roll, c.End, c.Buy, c.Decline, c.Reject, c.Accept, c.Keep, c.Pass, c.Bankrupt)
_PLAIN: dict[type[Command], str] = {
    c.Roll: "Throw the dice",
    c.End: "End your turn",
    c.UseCard: "Leave jail with your card",
    c.Decline: "Decline, and send it to auction",
    c.Pass: "Pass",
    c.Accept: "Accept",
    c.Reject: "Reject",
    c.Keep: "Leave them mortgaged",
    c.Bankrupt: "Go bankrupt",
}


class Menu:
    """Ways to raise cash are many, so they are left out until they are needed, or until `everything` is asked for."""

    def __init__(self, state: State, view: View, narrator: Narrator, *, everything: bool) -> None:
        self._state, self._view, self._narrator = state, view, narrator
        legal = [command for command in view.legal.commands if not isinstance(command, c.Resign | c.Bid)]
        is_short = view.waiting == "debt" or (view.waiting == "buy" and c.Buy() not in legal)
        shown = [command for command in legal if everything or is_short or not isinstance(command, _RAISING)]
        self.choices = sorted(shown, key=self._rank) + self._bids()
        self._has_more = len(shown) < len(legal)

    def lines(self) -> Iterator[str]:
        for number, command in enumerate(self.choices, start=1):
            yield f"{number:>3}  {self.label(command)}{' (Enter)' if isinstance(command, c.Roll | c.End) else ''}"
        legal = self._view.legal
        words = [f"bid AMOUNT ({legal.bids[0]} to {legal.bids[-1]})"] if legal.bids else []
        words += ["more (to raise cash)"] * self._has_more + ["offer"] * bool(legal.partners)
        yield f"     or: {', '.join([*words, 'board', 'players', 'help'])}"

    def question(self, answers: Sequence[Answer]) -> Iterator[str]:
        view, who = self._view, self._narrator.who
        if view.auction:
            yield from self._auction(answers)
        elif view.offer:
            yield f"{who(view.offer.maker)} makes you an offer."
            yield from self.trade(view.offer.get, view.offer.give)
        elif view.waiting == "debt" and (debt := view.debt):
            reason = self._narrator.why(debt.reason, debt.square)
            yield f"You owe {who(debt.creditor)} {debt.amount} {reason}, and lack {debt.amount - view.me.cash}."
        elif view.waiting == "buy":
            yield f"For sale: {deed_in_words(view, view.me.at)}"
        elif view.waiting == "mortgages":
            yield f"You have received {listed([view.squares[deed].name for deed in view.received])}, mortgaged."
        elif view.waiting == "place":
            yield "Place the building that you have won."
        elif view.me.jailed:
            yield "You are in jail."
        else:
            again = ", and throw again after your doubles" if view.waiting == "roll" and self._state.throw else ""
            yield f"You are on {view.squares[view.me.at].name}{again}."

    def trade(self, give: Bundle, get: Bundle) -> Iterator[str]:
        for verb, bundle in (("give", give), ("get", get)):
            parts = [holding_in_words(self._view, deed) for deed in bundle.deeds]
            parts += [counted(bundle.cards, "jail card")] if bundle.cards else []
            parts += [f"{bundle.cash} in cash"] if bundle.cash else []
            yield f"  You would {verb} {listed(parts) or 'nothing'}."
        if interest := interest_on(self._state, get.deeds):
            yield f"  You would also pay the bank {interest} in interest."

    def label(self, command: Command) -> str:
        view = self._view
        match command:
            case c.Buy():
                return f"Buy {view.squares[view.me.at].name} for {view.squares[view.me.at].price}"
            case c.Bail():
                return f"Pay {view.options.jail_fine} to leave jail"
            case c.Bid(amount):
                return f"Bid {amount}"
            case c.OnSquare(square):
                return self._on_square(command, square)
        return _PLAIN[type(command)]

    def _on_square(self, command: Command, square: int) -> str:
        view, printed = self._view, self._view.squares[square]
        match command:
            case c.Build():
                piece = "a hotel" if view.buildings(square) == view.options.houses_per_hotel else "a house"
                return f"Build {piece} on {printed.name}" + f" for {printed.house_price}" * (view.waiting != "place")
            case c.Sell():
                return f"Sell a building on {printed.name} for {printed.house_price // 2}"
            case c.SellGroup():
                refund = sum(
                    view.buildings(each) * (view.squares[each].house_price // 2) for each in view.group(square)
                )
                return f"Sell all the buildings in the group of {printed.name} for {refund}"
            case c.Mortgage():
                return f"Mortgage {printed.name} for {printed.mortgage}"
        interest = 0 if view.waiting == "mortgages" else interest_on(self._state, [square])
        return f"Redeem {printed.name} for {printed.mortgage + interest}"

    def _auction(self, answers: Sequence[Answer]) -> Iterator[str]:
        view, who = self._view, self._narrator.who
        if (auction := view.auction) is None:
            return
        lot = deed_in_words(view, auction.square) if auction.lot == "deed" else f"a {auction.lot}."
        yield f"{'Sealed' if auction.sealed else 'Open'} auction: {lot}"
        if auction.sealed:
            yield "Bid the most that you would pay. The winner pays one more than the next bid."
        if auction.leader is not None:
            yield f"{who(auction.leader)} leads with {auction.standing}."
        if passed := [who(answer.seat) for answer in answers if answer.amount is None]:
            yield f"{listed(passed)} passed."

    def _bids(self) -> list[Command]:
        view, bids = self._view, self._view.legal.bids
        if view.auction is None or not bids:
            return []
        printed = view.squares[view.auction.square]
        price = printed.price if view.auction.lot == "deed" else printed.house_price
        amounts = (bids[0], price // 2, price) if view.auction.sealed else (bids[0], bids[0] + 9, price)
        return [c.Bid(amount) for amount in sorted(set(amounts)) if amount in bids]

    def _rank(self, command: Command) -> int:
        """The first choice always moves the game on."""
        if self._view.waiting == "debt" and self._view.me.seat in self._view.awaited:
            return command != default_command(self._state)
        return _FIRST.index(type(command)) if isinstance(command, _FIRST) else len(_FIRST)
