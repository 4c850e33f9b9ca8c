"""A card on each street, for its first visitor (R57)."""

from rentier.rules.chance import Chance
from rentier.rules.edition import one
from rentier.rules.events import CardDrawn
from rentier.rules.movement import CARDS_PER_TURN, draw
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Landing


def install(book: Rulebook) -> None:
    usual = book.land

    def land(state: State, seat: int, square: int, chance: Chance) -> None:
        if (
            state.board.squares[square].kind == "street"
            and square not in state.visited
            and state.draws < CARDS_PER_TURN
        ):
            state.pending.append(Landing(seat, square))
            draw(state, seat, state.edition.street_deck, chance)
        else:
            usual(state, seat, square, chance)

    book.land = land
    book.after(CardDrawn, _taken)
    book.wording.rules.append(
        lambda edition, _: f"The first visitor to each street draws {one(edition.street_deck)} card."
    )


def _taken(state: State, event: CardDrawn) -> None:
    at = state.players[event.seat].at
    if state.board.cards[event.card].deck == state.edition.street_deck and state.board.squares[at].kind == "street":
        state.visited |= {at}
