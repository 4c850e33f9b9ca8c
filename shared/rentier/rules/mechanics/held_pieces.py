"""The event `PieceMoved`, for the mechanics in which players hold pieces."""

from collections.abc import Callable

from rentier.rules.edition import one
from rentier.rules.events import PieceMoved
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.wording import Names


def add_held_pieces(book: Rulebook, apply: Callable[[State, PieceMoved], None]) -> None:
    book.apply[PieceMoved] = apply
    book.wording.events[PieceMoved] = "piece", _tell


def _tell(names: Names, event: PieceMoved) -> str:
    return f"{one(names.piece(event.piece))} went from {names.who(event.giver)} to {names.who(event.taker)}"
