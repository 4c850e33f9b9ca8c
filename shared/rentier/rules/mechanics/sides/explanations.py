"""The reasons for what happens in a game of two sides."""

from rentier.rules import events as ev
from rentier.rules.edition import one
from rentier.rules.events import BANK, Event
from rentier.rules.mechanics.sides.deeds import collects, in_monopoly
from rentier.rules.mechanics.sides.ending import counts_all_cash
from rentier.rules.mechanics.sides.joining import members, most_on_a_side
from rentier.rules.mechanics.sides.squares import PROPERTY_PERCENT, cash_percent, taxed_property
from rentier.rules.rent import is_due
from rentier.rules.state import State
from rentier.rules.wealth import pieces
from rentier.rules.wording import Why
from rentier.text.words import spelled

# The classic rulings that another takes the place of, where the words stay true.
_REPLACED: dict[int | str, str] = {16: "A11", 19: "A8", 20: "A6", 21: "A6", 30: "A12", 31: "A12"}


def explain(state: State, event: Event, usual: Why) -> Why:
    return _why(state, event, usual) or (usual[0], _REPLACED.get(usual[1], usual[1]))


def _why(state: State, event: Event, usual: Why) -> Why | None:
    match event:
        case ev.Paid():
            return _why_paid(state, event)
        case ev.Thrown():
            return _why_thrown(state, event)
        case ev.SideChosen(_, side):
            is_forced = members(state, "monopolist" if side == "competitor" else "competitor") == most_on_a_side(state)
            return "the other side is full" if is_forced else "", "A1"
        case ev.Moved(seat, square) if is_due(state, seat, square) and not collects(state, state.owner[square]):
            return f"{usual[0]}, where {state.players[state.owner[square]].name} collects no rent while in prison", "A8"
        case ev.Declined():
            return "nothing is auctioned, so it stays with the bank", "A3"
        case ev.DeedMoved(taker=taker) if taker == BANK:
            return "it is for sale again, free of any mortgage", "A12"
        case ev.DeedMoved() if usual[1] in (30, 37):
            return "the creditor takes the estate, free of interest", "A12"
        case ev.GameEnded() if counts_all_cash(state):
            return "worth is cash, and one rent from each unmortgaged deed", "A13"
        case ev.GameEnded():
            cash = "10% of a competitor's cash or 20% of a monopolist's"
            return f"worth is one rent from each unmortgaged deed, and {cash}", "A14"
    return None


def _why_thrown(state: State, thrown: ev.Thrown) -> Why | None:
    is_double = len(set(thrown.dice)) == 1 < len(thrown.dice)
    match thrown.purpose:
        case "rent":
            return "a utility's rent needs a new throw", "A5"
        case "foundation":
            return "a competitor throws for a grant", "A10"
        case "gamble":
            return "the card pays if the throw is high enough", "A11"
        case "jail" if is_double:
            return "a double frees a prisoner, and earns another throw", "A8"
        case "move" if is_double:
            is_first = not any(isinstance(x, ev.Thrown) and x.purpose in ("move", "jail") for x in state.fresh)
            return "a double, so another throw follows" if is_first else "a second double earns nothing", "A2"
    return None


def _why_paid(state: State, paid: ev.Paid) -> Why | None:
    printed, sum_ = state.board.squares[paid.square or 0], state.edition.amount
    match paid.reason:
        case "rent":
            side = state.players[paid.payee].side
            return f"a {side}'s rent for {printed.name}{_condition(state, paid.square or 0)}", "A5"
        case "foundation":
            return (
                "a competitor's grant for that throw" if paid.payer == BANK else "what a monopolist pays there",
                "A10",
            )
        case "tax" if printed.kind == "income_tax":
            cash = f"{cash_percent(state, paid.payer)}% of their cash of {sum_(state.players[paid.payer].cash)}"
            share = f"{cash} and {PROPERTY_PERCENT}% of their property of {sum_(taxed_property(state, paid.payer))}"
            return f"the flat sum, which is no more than {share}" if paid.amount == printed.tax else share, "A9"
    return None


def _condition(state: State, square: int) -> str:
    printed, name = state.board.squares[square], state.edition.piece_name
    if printed.kind != "street":
        held = sum(state.owner[deed] == state.owner[square] for deed in state.board.group[square])
        thrown = state.latest(ev.Thrown)
        throw = f", times the new throw of {sum(thrown.dice)}" if thrown and printed.kind == "utility" else ""
        return f", with {spelled(held, printed.kind, 'utilities' * (printed.kind == 'utility'))} held{throw}"
    houses, hotels = pieces(state, square)
    if houses or hotels:
        return f" with {one(name('hotel')) if hotels else spelled(houses, name('house'), name('house', 2))}"
    return ", unbuilt, and doubled in a monopoly" if in_monopoly(state, square) else ", unbuilt"
