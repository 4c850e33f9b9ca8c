"""The reasons for what happens in a game of districts."""

from rentier.rules import events as ev
from rentier.rules.edition import Piece
from rentier.rules.events import BANK, Event
from rentier.rules.mechanics.districts.cards import blocks_held
from rentier.rules.mechanics.districts.money import blocks_that_count, doubler
from rentier.rules.mechanics.districts.sites import blocks_on
from rentier.rules.mechanics.districts.unit import RAILROAD_FACE, blocks_for
from rentier.rules.pieces import BLOCK_KINDS
from rentier.rules.state import State
from rentier.rules.wording import UNEXPLAINED, Why
from rentier.text.words import spelled

_LANDMARKS = {
    "stadium": "it adds to its owner's salary",
    "skyscraper": "it doubles its owner's rents in that colour",
    "tower": "it doubles all its owner's rents",
}
_FREE: dict[str, Why] = {
    "bonus": ("the planning square gives it, and it keeps hazards off", "C8"),
    "hazard": ("the planning square gives it, and residential blocks there no longer count", "C8"),
    "railroad": ("the building unit gives it", "C10"),
}


def explain(state: State, event: Event, usual: Why) -> Why:
    match event:
        case ev.Paid():
            return _why_paid(state, event, usual) or usual
        case ev.PiecesPlaced(piece=piece, count=count):
            return _why_placed(state, state.board.pieces[piece]) if count > 0 else _why_removed(state, event)
        case ev.Thrown(_, (face,), "unit"):
            if not (blocks := blocks_for(state, face)):
                return "it goes on any district, for nothing", "C2"
            instead = "no railroad is left, so " * (face == RAILROAD_FACE)
            return f"{instead}they may buy {spelled(blocks, 'block')}", "C10" if instead else "C2"
        case ev.Moved() if usual == UNEXPLAINED:
            return "they rode the railroad", "C10"
        case ev.PieceMoved(taker=taker):
            return "it goes back" if taker == BANK else "it comes with Free Parking", "C11"
        case ev.RentWaived():
            return "the waiver cancels one rent", "C11"
        case ev.Mortgaged() | ev.Redeemed():
            return "", "C13"
        case ev.DeedMoved() if usual[1] == 30:
            return "the creditor takes the estate as it stands", "C14"
        case ev.GameEnded():
            return "worth is cash, and the rent of each unmortgaged district", "C16"
    return usual


def _why_paid(state: State, paid: ev.Paid, usual: Why) -> Why | None:
    square = paid.square or 0
    printed, drawn = state.board.squares[square], state.last_event
    match paid.reason:
        case "rent":
            return _rent_in_words(state, square), "C6"
        case "mortgage":
            return f"the rent of {_rent_in_words(state, square)}", "C13"
        case "redemption":
            return f"what the mortgage of {printed.name} paid, with no interest", "C13"
        case "building":
            is_a_block = state.city.blocks and paid.amount in (printed.house_price, printed.industrial_price)
            return f"the price of what they build on {printed.name}", "C3" if is_a_block else "C7"
        case "demolition":
            return f"the price of removing the hazard from {printed.name}", "C9"
        case "tax" if printed.kind == "industry_tax":
            return f"the sum shown on {printed.name}, as they own an industrial block", "C11"
        case "salary" if paid.square is None and state.rules.salary(state, paid.payee) > state.options.salary:
            return f"{usual[0]}, with what their stadiums add", "C7"
        case "card" if isinstance(drawn, ev.CardDrawn) and state.board.cards[drawn.card].effect == "repairs":
            card, blocks = state.board.cards[drawn.card], spelled(blocks_held(state, paid.payer), "block")
            return f'the card "{card.text or card.id}", for {blocks}', "C15"
    return None


def _rent_in_words(state: State, square: int) -> str:
    counting, landmark = (
        blocks_that_count(state, square),
        doubler(state, square, state.players[state.owner[square]].deeds),
    )
    spoilt = ", as a hazard spoils the residential ones" * (counting < blocks_on(state, square))
    doubled = f", and doubled by the {landmark.name}" if landmark else ""
    return f"{state.board.squares[square].name} with {spelled(counting, 'block')}{spoilt}{doubled}"


def _why_placed(state: State, piece: Piece) -> Why:
    if piece.kind in BLOCK_KINDS:
        return ("", "C3") if isinstance(state.last_event, ev.Paid) else ("the card gives it for nothing", "C15")
    return _FREE.get(piece.kind) or (_LANDMARKS[piece.kind], "C7")


def _why_removed(state: State, removed: ev.PiecesPlaced) -> Why:
    before = state.last_event
    if isinstance(before, ev.Paid) and before.reason == "demolition":
        return "it is demolished", "C9"
    if isinstance(before, ev.CardDrawn) and state.board.cards[before.card].effect in ("quake", "clear_hazard"):
        return "as the card says", "C15"
    return "the bank takes back the pieces of a player who goes out", "C14"
