"""Lays out the decision in hand as numbered lines. Only bids and offers are worded here."""

from collections.abc import Iterator, Sequence

from rentier.bots import View
from rentier.reports.story.menu import menu_of
from rentier.reports.story.money import least_sum
from rentier.reports.story.scene import deed_in_words
from rentier.rules import commands as c
from rentier.rules.commands import Answer, Bundle
from rentier.rules.edition import one
from rentier.rules.narrator import Narrator
from rentier.rules.position import Auction
from rentier.rules.state import State
from rentier.rules.wording import MenuItem
from rentier.text.words import counted, listed
from rentier.tools.terminal.board import bracketed, holding_in_words
from rentier.tools.terminal.briefing import how_sums_are_typed


class MenuScreen:
    def __init__(self, state: State, view: View, narrator: Narrator, *, everything: bool) -> None:
        self._state, self._view, self._narrator, self._sum = state, view, narrator, view.edition.amount
        self._menu = menu_of(state, view.me.seat)
        items = [item for item in self._menu.items if not item.refusal]
        self._hidden = [item for item in items if item.more and not everything]
        self.choices = [item for item in items if item not in self._hidden] + self._bids()

    def lines(self) -> Iterator[str]:
        for number, item in enumerate(self.choices, start=1):
            yield f"{number:>3}  {label(item, self._view)}{' (Enter)' * (number == 1 and is_on_enter(item))}"
            if item.detail and item.section == "answer":
                yield f"     {item.detail}"
        legal, more = self._view.legal, listed(list(dict.fromkeys(item.more for item in self._hidden)))
        steps = f", in steps of {legal.bids.step}" * (legal.bids.step > 1)
        words = [f"bid AMOUNT ({legal.bids[0]} to {legal.bids[-1]}{steps})"] if legal.bids else []
        words += (
            ways_to_name_a_square(self._hidden) + [f"more ({more})"] * bool(more) + ["offer"] * bool(legal.partners)
        )
        yield f"     or: {', '.join([*words, 'board', 'players', 'help'])}"

    def question(self, answers: Sequence[Answer]) -> Iterator[str]:
        view, (title, text, _) = self._view, self._menu
        if view.auction:
            yield from self._auction(view.auction, answers)
        elif view.offer:
            yield f"{self._narrator.who(view.offer.maker)} makes you an offer."
            yield from self.trade(view.offer.get, view.offer.give)
        else:
            yield f"{title}{'.' * (not title.endswith('?'))} {text}"

    def cash_in_words(self) -> str:
        view = self._view
        pot = f" The pot holds {self._sum(view.pot)}." * view.options.parking_pot
        return f"You have {self._sum(view.me.cash)} in cash{bracketed(', '.join(self._state.tags(view.me.seat)))}.{pot}"

    def trade(self, give: Bundle, get: Bundle) -> Iterator[str]:
        for verb, bundle in (("give", give), ("get", get)):
            parts = [holding_in_words(self._view, deed) for deed in bundle.deeds]
            parts += [counted(bundle.cards, "jail card")] if bundle.cards else []
            parts += [f"{self._sum(bundle.cash)} in cash"] if bundle.cash else []
            yield f"  You would {verb} {listed(parts) or 'nothing'}."
        if interest := self._state.rules.interest_on(self._state, get.deeds):
            yield f"  You would also pay the bank {self._sum(interest)} in interest."

    def _auction(self, auction: Auction, answers: Sequence[Answer]) -> Iterator[str]:
        view, who = self._view, self._narrator.who
        piece = f"{one(view.edition.piece_name(auction.lot))}."
        lot = deed_in_words(view, view.me.seat, auction.square) if auction.lot == "deed" else piece
        yield f"{'Sealed' if auction.sealed else 'Open'} auction: {lot}"
        if auction.sealed:
            step = self._sum(view.edition.bid_step) if view.edition.bid_step else least_sum(view.edition)
            yield f"Bid the most that you would pay. The winner pays {step} more than the next bid."
        if auction.leader is not None:
            yield f"{who(auction.leader)} leads with {self._sum(auction.standing)}."
        if passed := [who(answer.seat) for answer in answers if answer.amount is None]:
            yield f"{listed(passed)} passed."
        yield from how_sums_are_typed(view)

    def _bids(self) -> list[MenuItem]:
        view, bids = self._view, self._view.legal.bids
        if view.auction is None or not bids:
            return []
        printed = view.squares[view.auction.square]
        price = printed.price if view.auction.lot == "deed" else printed.house_price
        amounts = (bids[0], price // 2, price) if view.auction.sealed else (bids[0], bids[0] + 9, price)
        rounded = sorted({amount + -amount % bids.step for amount in amounts})
        return [MenuItem(c.Bid(amount), f"Bid {self._sum(amount)}") for amount in rounded if amount in bids]


def label(item: MenuItem, view: View) -> str:
    price = f" for {view.edition.amount(abs(item.cash))}" if item.cash else ""
    separator = "; " if any(", " in note for note in item.notes) else ", "
    return item.label + price + bracketed(separator.join(item.notes))


def is_on_enter(item: MenuItem) -> bool:
    """Whether Enter alone plays it, when it is the first."""
    return item.section == "urgent" or isinstance(item.command, c.Roll | c.End)


def ways_to_name_a_square(items: Sequence[MenuItem]) -> list[str]:
    kinds = dict.fromkeys(type(item.command) for item in items if item.section == "answer" and item.square is not None)
    return [f"{c.VERBS[kind]} {'PIECE ' * (kind is c.Construct)}NAME" for kind in kinds]
