"""A decision in words, and its legal answers with their names and prices."""

from collections.abc import Iterator, Sequence

from rentier.bots import View
from rentier.reports.story import Narrator, one
from rentier.reports.story.money import least_sum
from rentier.rules import commands as c
from rentier.rules.buildings import next_piece
from rentier.rules.commands import Answer, Bundle, Command
from rentier.rules.defaults import default_command
from rentier.rules.mortgage import interest_on
from rentier.rules.state import State
from rentier.text.words import counted, listed
from rentier.tools.terminal.board import deed_in_words, holding_in_words
from rentier.tools.terminal.briefing import how_sums_are_typed
from rentier.tools.terminal.choosing import answer_in_words, question_of, shortlist

_RAISING = (c.Mortgage, c.Sell, c.SellGroup)
ON_ENTER = (c.Claim, c.Roll, c.End)
_FIRST = (*ON_ENTER, c.Buy, c.Upgrade, c.Choose, c.Decline, c.Reject, c.Accept, c.Keep, c.Pass, c.Bankrupt)
_PLAIN: dict[type[Command], str] = {
    c.End: "End your turn",
    c.UseCard: "Leave jail with your card",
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
        self._sum = view.edition.amount
        legal = self._distinct(
            [command for command in view.legal.commands if not isinstance(command, c.Resign | c.Bid)]
        )
        is_short = view.waiting == "debt" or (view.waiting == "buy" and c.Buy() not in legal)
        shown = [command for command in legal if everything or is_short or not isinstance(command, _RAISING)]
        self._more = "to raise cash" * (len(shown) < len(legal))
        if view.choice and not everything and any(isinstance(command, c.Choose) for command in shown):
            squares = shortlist(view, view.choice)
            shown = [*map(c.Choose, squares), *(command for command in shown if not isinstance(command, c.Choose))]
            self._more = "every square" * (len(squares) < len(view.choice.squares))
        self.choices = sorted(shown, key=self._rank) + self._bids()

    def lines(self) -> Iterator[str]:
        for number, command in enumerate(self.choices, start=1):
            yield f"{number:>3}  {self.label(command)}{' (Enter)' * (number == 1 and isinstance(command, ON_ENTER))}"
        legal = self._view.legal
        words = [f"bid AMOUNT ({legal.bids[0]} to {legal.bids[-1]})"] if legal.bids else []
        words += ["choose NAME"] * bool(self._view.choice and self._more)
        words += [f"more ({self._more})"] * bool(self._more) + ["offer"] * bool(legal.partners)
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
            owed, lacking = self._sum(debt.amount), self._sum(debt.amount - view.me.cash)
            yield f"You owe {who(debt.creditor)} {owed} {reason}, and lack {lacking}."
        elif view.choice:
            yield question_of(view, view.choice)
        elif view.waiting == "upgrade":
            salary = self._state.rules.salary(self._state, view.me.seat)
            change = f"from {self._sum(salary)} to {self._sum(salary + view.edition.level_salary)}"
            yield f"You may go up a level, which raises your salary {change}, and the sums on some cards."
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

    def purse(self) -> str:
        view = self._view
        level = f", at level {view.me.level}" * ("levels" in view.edition.mechanics)
        pot = f" The pot holds {self._sum(view.pot)}." * view.options.parking_pot
        return f"You have {self._sum(view.me.cash)} in cash{level}.{pot}"

    def trade(self, give: Bundle, get: Bundle) -> Iterator[str]:
        for verb, bundle in (("give", give), ("get", get)):
            parts = [holding_in_words(self._view, deed) for deed in bundle.deeds]
            parts += [counted(bundle.cards, "jail card")] if bundle.cards else []
            parts += [f"{self._sum(bundle.cash)} in cash"] if bundle.cash else []
            yield f"  You would {verb} {listed(parts) or 'nothing'}."
        if interest := interest_on(self._state, get.deeds):
            yield f"  You would also pay the bank {self._sum(interest)} in interest."

    def label(self, command: Command) -> str:
        view = self._view
        match command:
            case c.Buy():
                return f"Buy {view.squares[view.me.at].name} for {self._sum(view.squares[view.me.at].price)}"
            case c.Bail():
                return f"Pay {self._sum(view.options.jail_fine)} to leave jail"
            case c.Bid(amount):
                return f"Bid {self._sum(amount)}"
            case c.Roll() if self._leaves_jail_at_once():
                return f"{'Use your card' if view.me.cards else f'Pay {self._sum(view.options.jail_fine)}'}, and throw"
            case c.Roll():
                return "Throw the die" if len(view.edition.dice) == 1 else "Throw the dice"
            case c.Decline():
                return self._declining()
            case c.Claim():
                return f"Claim {self._claims()}"
            case c.Upgrade():
                return f"Go up to level {view.me.level + 1} for {self._sum(view.edition.level_price)}"
            case c.Play(card):
                return f"Play your {self._narrator.held(card)}"
            case c.Choose(square) if view.choice:
                return answer_in_words(self._state, view, view.choice, square)
            case c.OnSquare(square):
                return self._on_square(command, square)
        return _PLAIN[type(command)]

    def _distinct(self, commands: list[Command]) -> list[Command]:
        """Two kept cards of a kind are one choice, and so are the ways out of a jail that a throw leaves anyway."""
        needless = (c.Bail, c.UseCard) if self._leaves_jail_at_once() else ()
        plays = {self._narrator.held(each.card): each for each in commands if isinstance(each, c.Play)}
        return [*(each for each in commands if not isinstance(each, (c.Play, *needless))), *plays.values()]

    def _leaves_jail_at_once(self) -> bool:
        return self._view.me.jailed and "quick_jail" in self._view.edition.mechanics

    def _declining(self) -> str:
        view = self._view
        if view.waiting == "upgrade":
            return f"Stay at level {view.me.level}"
        if view.choice:
            return "Take another card"
        is_unsold = view.options.no_auctions or "no_deals" in view.edition.mechanics
        return "Decline, and leave it with the bank" if is_unsold else "Decline, and send it to auction"

    def _claims(self) -> str:
        narrator, mine = self._narrator, [claim for claim in self._view.claims if claim.owner == self._view.me.seat]
        return listed(
            [f"{self._sum(x.amount)} {narrator.why('rent', x.square)} from {narrator.who(x.debtor)}" for x in mine]
        )

    def _on_square(self, command: Command, square: int) -> str:
        view, printed = self._view, self._view.squares[square]
        match command:
            case c.Build():
                piece = one(view.edition.piece_name(next_piece(self._state, square)))
                price = f" for {self._sum(printed.house_price)}" * (view.waiting != "place")
                return f"Build {piece} on {printed.name}{price}"
            case c.Sell():
                return f"Sell a building on {printed.name} for {self._sum(printed.house_price // 2)}"
            case c.SellGroup():
                refund = sum(
                    view.buildings(each) * (view.squares[each].house_price // 2) for each in view.group(square)
                )
                return f"Sell all the buildings in the group of {printed.name} for {self._sum(refund)}"
            case c.Mortgage():
                return f"Mortgage {printed.name} for {self._sum(printed.mortgage)}"
        interest = 0 if view.waiting == "mortgages" else interest_on(self._state, [square])
        return f"Redeem {printed.name} for {self._sum(printed.mortgage + interest)}"

    def _auction(self, answers: Sequence[Answer]) -> Iterator[str]:
        view, who = self._view, self._narrator.who
        if (auction := view.auction) is None:
            return
        piece = f"{one(view.edition.piece_name(auction.lot))}."
        lot = deed_in_words(view, auction.square) if auction.lot == "deed" else piece
        yield f"{'Sealed' if auction.sealed else 'Open'} auction: {lot}"
        if auction.sealed:
            yield f"Bid the most that you would pay. The winner pays {least_sum(view.edition)} more than the next bid."
        if auction.leader is not None:
            yield f"{who(auction.leader)} leads with {self._sum(auction.standing)}."
        if passed := [who(answer.seat) for answer in answers if answer.amount is None]:
            yield f"{listed(passed)} passed."
        yield from how_sums_are_typed(view)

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
