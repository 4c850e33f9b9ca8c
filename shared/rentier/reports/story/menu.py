"""Describes the decision in hand, for the terminal and the web app. A mechanic describes its own decisions."""

from rentier.reports.story.scene import deed_in_words
from rentier.rules import commands as c
from rentier.rules.assembly import all_mechanics
from rentier.rules.buildings import next_piece
from rentier.rules.defaults import default_command
from rentier.rules.edition import one
from rentier.rules.engine import check
from rentier.rules.legal import legal_actions
from rentier.rules.narrator import Narrator
from rentier.rules.position import Position
from rentier.rules.shortage import price_to_pay
from rentier.rules.state import State
from rentier.rules.wording import Menu, MenuItem
from rentier.text.words import listed

AWAITED = {
    "roll": "to throw",
    "buy": "to buy or decline",
    "auction": "to bid or pass",
    "place": "to place a building",
    "debt": "to settle a debt",
    "offer": "to answer an offer",
    "mortgages": "to redeem or keep the mortgaged deeds",
    "end": "to end the turn",
} | {waiting: decision.awaited for waiting, decision in all_mechanics().decisions.items()}
"""For each decision, the words that follow "The game waits for ann"."""


def menu_of(state: State, seat: int) -> Menu:
    """The title and the text are empty for a seat that is not asked. An auction asks every seat."""
    legal = legal_actions(state, seat).commands
    is_short = state.waiting == "debt" or (state.waiting == "buy" and c.Buy() not in legal)
    deeds = [item for command in legal if (item := _deed_item(state, command, "" if is_short else "to raise cash"))]
    if seat != state.actor and not state.auction:
        menu = Menu("", "", deeds)
    elif decision := state.rules.decisions.get(state.waiting):
        menu = decision.menu(state, seat)
        menu = menu._replace(items=[*menu.items, *deeds])
    else:
        items = [*(item for item in _answers(state, seat) if type(item.command) in map(type, legal)), *deeds]
        if state.waiting == "debt":  # the first item always moves the game on
            items.sort(key=lambda item: item.command != default_command(state))
        menu = Menu(*_question(state, seat), items)
    for revise in state.rules.wording.menus:
        menu = revise(state, seat, menu)
    return menu._replace(items=[x._replace(refusal=str(check(state, seat, x.command) or "")) for x in menu.items])


def _question(state: State, seat: int) -> tuple[str, str]:
    position, amount = Position(state), state.edition.amount
    me = position.players[seat]
    here = f"You are on {position.squares[me.at].name}"
    match state.waiting:
        case "roll" if me.jailed:
            has_doubles = len(state.edition.dice) > 1
            return "You are in jail", "A double gets you out." if has_doubles else "No throw gets you out early."
        case "roll":
            return "Your throw", f"{here}{', and throw again after your doubles' * bool(state.throw)}."
        case "end":
            return "Anything else?", "You are in jail." if me.jailed else f"{here}."
        case "buy":
            return "Buy it?", f"For sale: {deed_in_words(position, seat, me.at)}"
        case "auction":
            return "Your bid", ""
        case "offer":
            return "An offer", ""
        case "place":
            return "Place your building", "You have won it at auction. Choose its street."
        case "mortgages":
            deeds = listed([position.squares[deed].name for deed in position.received])
            return "Mortgaged deeds came to you", f"Redeem {deeds} now, and there is no more interest to pay."
        case "debt" if debt := position.debt:
            narrator = Narrator([player.name for player in state.players], state.edition)
            owed = f"{narrator.who(debt.creditor)} {amount(debt.amount)} {narrator.why(debt.reason, debt.square)}"
            limit = f"All that you can raise is {amount(me.means)}."
            outlook = limit if me.means < debt.amount else "It is paid as soon as you have it."
            return f"Raise {amount(debt.amount - me.cash)}", f"You owe {owed}. {outlook}"
    raise ValueError(f"There is no question for the decision {state.waiting}")


def _answers(state: State, seat: int) -> list[MenuItem]:
    """Every classic answer, legal or not, in the order in which they are offered."""
    here = state.board.squares[state.players[seat].at]
    return [
        MenuItem(c.Roll(), "Throw the die" if len(state.edition.dice) == 1 else "Throw the dice", usual=True),
        MenuItem(c.End(), "End your turn", "End the turn", usual=True),
        MenuItem(c.Buy(), f"Buy {here.name}", "Buy", -here.price, usual=True),
        MenuItem(c.Decline(), "Decline, and send it to auction", "Send to auction"),
        MenuItem(c.Reject(), "Reject"),
        MenuItem(c.Accept(state.offer.number if state.offer else None), "Accept"),
        MenuItem(c.Keep(), "Keep them mortgaged", usual=True),
        MenuItem(c.Pass(), "Pass"),
        MenuItem(c.Bankrupt(), "Go bankrupt"),
        MenuItem(c.Bail(), "Leave jail", "Pay the fine", -state.options.jail_fine),
        MenuItem(c.UseCard(), "Leave jail with your card", "Use the jail card"),
    ]


def _deed_item(state: State, command: c.Command, more: str) -> MenuItem | None:
    squares = state.board.squares
    match command:
        case c.Build(at):
            piece = one(state.edition.piece_name(next_piece(state, at)))
            label, short, cash, more = f"Build {piece} on", "Build", -price_to_pay(state, at), ""
        case c.Sell(at):
            label, short, cash = "Sell a building on", "Sell one", squares[at].house_price // 2
        case c.SellGroup(at):
            label, short = "Sell all the buildings in the group of", "Sell all"
            cash = sum(state.level[street] * (squares[street].house_price // 2) for street in state.board.group[at])
        case c.Mortgage(at):
            label, short, cash = "Mortgage", "Mortgage", state.rules.mortgage_value(state, at)
        case c.Redeem(at):
            label, short, cash, more = "Redeem", "Redeem", -state.rules.redemption_price(state, at), ""
        case _:
            return None
    return MenuItem(command, f"{label} {squares[at].name}", short, cash, at, section="deed", more=more)
