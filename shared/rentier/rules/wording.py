"""The types in which classic rules and mechanics alike describe a game to people."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rentier.rules.commands import Command
from rentier.rules.edition import Edition
from rentier.rules.events import BANK

Why = tuple[str, int | str]
"""The reason for an event, and its ruling: a label such as "E4", or the number that follows an R."""

UNEXPLAINED: Why = "", 0
"""The classic reason for what only a mechanic can explain."""


class Names:
    """What a game's players and squares are called. It takes any number, since a forged log is put in words too."""

    def __init__(self, players: Sequence[str], edition: Edition) -> None:
        self._accounts = dict(enumerate(players)) | {BANK: "the bank"}
        self._squares = dict(enumerate(square.name for square in edition.squares))
        self._cards = {card.id: card.text or card.id for card in edition.cards}
        self._pieces = {piece.id: piece.name for piece in edition.pieces}
        self.edition, self.amount = edition, edition.amount

    def who(self, account: int) -> str:
        return self._accounts.get(account, f"account {account}")

    def place(self, square: int | None) -> str:
        return "no square" if square is None else self._squares.get(square, f"square {square}")

    def card(self, id_: str) -> str:
        """Its text, in quotes."""
        return f'"{self._cards.get(id_, id_)}"'

    def piece(self, id_: str) -> str:
        return self._pieces.get(id_, id_)


class MenuItem(NamedTuple):
    """A command that a person is offered. Its `section` says where and when:

    - "answer" answers the question. One with a `square` can also be picked on the board.
    - "deed" builds on, sells or mortgages the player's own `square`.
    - "extra" may be played besides, and leaves the question open.
    - "urgent" comes with no question, and is soon too late.
    """

    command: Command
    label: str  # complete but for the price, such as "Mortgage Park Place"
    short: str = ""  # in place of the label, where its subject is shown beside it
    cash: int = 0  # what it brings, or if negative, what it costs
    square: int | None = None
    notes: Sequence[str] = ()  # a few words each
    detail: str = ""  # a sentence, which is shown where there is room
    section: Literal["answer", "deed", "extra", "urgent"] = "answer"
    usual: bool = False  # it has the keyboard's focus
    more: str = ""  # a short list leaves it out, and offers more under these words
    refusal: str = ""  # why it cannot be played now; `menu_of` fills this in


class Menu(NamedTuple):
    """What a person is asked, and all that they may do but bid, make an offer or resign."""

    title: str
    text: str
    items: Sequence[MenuItem]
