"""The reasons for what happens in a tower game."""

from rentier.rules import events as ev
from rentier.rules.edition import Card, one
from rentier.rules.events import BANK, Event
from rentier.rules.pieces import stock
from rentier.rules.state import State
from rentier.rules.wording import Why

_LOSSES: dict[ev.Loss, Why] = {
    "tax": ("as the square demands", "E8"),
    "card": ("as the card says", "E11"),
    "debt": ("they keep their cash, and the debt is settled", "E10"),
}


def explain(state: State, event: Event, usual: Why) -> Why:
    edition = state.edition
    match event:
        case ev.Paid():
            return _why_paid(state, event) or usual
        case ev.DeedMoved() | ev.PieceMoved():
            return _why_moved(state, event)
        case ev.FellShort(debtor):
            instead = f"give their top {edition.tile_name}" if state.players[debtor].tower else "pay what they have"
            return f"{usual[0]}, so they {instead}", "E10"
        case ev.TopLost(_, cause):
            return _LOSSES[cause]
        case ev.TopsSwapped():
            return ("they threw the swap face", "E4") if isinstance(state.last_event, ev.Thrown) else _LOSSES["card"]
        case ev.GroupCompleted():
            office = state.board.pieces[edition.office]
            return f"that earns {one(office.name)}" + ", but the bank has none" * (not stock(state, office.id)), "E7"
        case ev.CardDrawn() | ev.CardMoved() if not state.round:
            return "it is dealt before the start" if isinstance(event, ev.CardDrawn) else "", "E1"
        case ev.CardPlayed(_, card):
            return "", "E12" if state.board.cards[card].effect == "cancel" else "E11"
        case ev.CardStopped():
            return "it is spent, and does nothing", "E12"
        case ev.Thrown(purpose="duel"):
            return "the higher total wins, and a tie is thrown again", "E11"
        case ev.AuctionOpened(step=step) if step:
            return f"bids go in steps of {edition.amount(step)}, and {usual[0]}", "E5"
        case ev.WentBankrupt():
            return "", "E13"
        case ev.GameEnded():
            return f"worth is {edition.amount(edition.slot_value)} for each slot that is filled", "E13"
    return usual


def _why_paid(state: State, paid: ev.Paid) -> Why | None:
    name, card = state.board.squares[paid.square or 0].name, _reply_that_acts(state)
    if isinstance(state.last_event, ev.FellShort):
        return "all the cash that they had", "E10"
    match paid.reason:
        case "tile" if paid.square is None:
            return f"the price of {one(state.board.pieces[state.edition.office].name)}", "E7"
        case "tile":
            return f"the price of {one(state.edition.tile_name)} on {name}", "E6"
        case "rent" if paid.payer == state.owner[paid.square or 0]:
            return f"the rent of {name}, which a card has turned round", "E11"
        case "rent":
            return f"the fee for visiting {name}", "P3"
        case "purchase" if card and card.effect == "bargain":
            return f"the price of {name} with the card that they played", "E11"
        case "purchase" if paid.payer != state.turn:
            return f"the printed price of {name}, which their card let them buy first", "E11"
        case "jail_fine" if state.players[paid.payer].jail_throws >= state.edition.jail_throws:
            return "the fine for the last failed throw in jail", "E9"
        case "bankruptcy":
            return "all the cash of a player who resigns", "E13"
    return None


def _reply_that_acts(state: State) -> Card | None:
    """The last card but a cancel that was played since the last move, unless it was stopped."""
    stopped = set()
    for event in reversed(state.fresh):
        if isinstance(event, ev.Moved):
            break
        if isinstance(event, ev.CardStopped):
            stopped.add(event.card)
        elif isinstance(event, ev.CardPlayed) and (card := state.board.cards[event.card]).effect != "cancel":
            return None if card.id in stopped else card
    return None


def _why_moved(state: State, moved: ev.DeedMoved | ev.PieceMoved) -> Why:
    before = state.last_event
    if isinstance(before, ev.TopLost):
        return "it is for sale again" if moved.taker == BANK else "", _LOSSES[before.cause][1]
    if moved.taker == BANK:
        return "a player who resigns returns it", "E13"
    if moved.giver != BANK:
        return "by the swap", "E2"
    if isinstance(before, ev.GroupCompleted):
        return "for the whole group", "E7"
    is_a_gift = isinstance(moved, ev.PieceMoved) and not (isinstance(before, ev.Paid) and before.reason == "tile")
    return (
        ("the card gives it for nothing", "E11")
        if is_a_gift
        else (f"it goes on top of their {state.edition.tower_name}", "E2")
    )
