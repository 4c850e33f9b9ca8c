"""Everything about one game in play, as plain data. It holds no secret but the bids of a running sealed auction."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from rentier.rules.bidding import Bidding
from rentier.rules.board import board_of
from rentier.rules.edition import Edition
from rentier.rules.events import BANK, Event, GameEnded, OfferMade
from rentier.rules.options import Options
from rentier.rules.refusals import SetupError
from rentier.rules.steps import Step

Waiting = Literal["roll", "buy", "auction", "place", "debt", "offer", "mortgages", "end", "over"]

# The actor while no single player is awaited. It is neither a seat nor the host.
NOBODY = -2

_S = TypeVar("_S")


@dataclass(slots=True)
class Player:
    name: str
    cash: int
    at: int = 0
    jailed: bool = False
    jail_throws: int = 0
    deeds: tuple[int, ...] = ()
    groups: tuple[tuple[int, ...], ...] = ()  # whole colour groups held; it follows from `deeds`
    cards: tuple[str, ...] = ()
    offers_made: int = 0
    resigning: bool = False
    out: bool = False


class State:
    def __init__(self, names: Sequence[str], edition: Edition, options: Options) -> None:
        _check_table(names, edition, options)
        self.edition = edition
        self.options = options
        self.board = board_of(edition)
        self.players = [Player(name, options.start_cash) for name in names]

        self.owner = [BANK] * self.board.size
        self.mortgaged = [False] * self.board.size
        self.level = [0] * self.board.size  # houses on each street; one more than `houses_per_hotel` is a hotel
        self.houses = edition.houses
        self.hotels = edition.hotels
        self.unseen = {card.deck: tuple(c.id for c in edition.cards if c.deck == card.deck) for card in edition.cards}
        self.bottom: dict[str, tuple[str, ...]] = dict.fromkeys(self.unseen, ())

        self.round = 0
        self.turns = 0
        self.starter = 0
        self.turn = 0
        self.throw: tuple[int, ...] = ()  # the last throw for movement in this turn; none between turns
        self.doubles = 0
        self.stage: Literal["roll", "end", "ended"] = "roll"
        self.gone: tuple[int, ...] = ()
        self.outcome: GameEnded | None = None

        self.auction: Bidding | None = None
        self.auctions_opened = 0
        self.sales: tuple[tuple[int, int], ...] = ()
        self.offer: OfferMade | None = None
        self.offers_made = 0
        self.pending: list[Step] = []
        self.waiting: Waiting = "roll"
        self.actor = NOBODY
        self.fresh: list[Event] = []  # the events of the command in hand

    def copy(self) -> "State":
        """A state that shares nothing mutable with this one."""
        twin = copy(self)
        twin.players = [replace(player) for player in self.players]
        twin.owner, twin.mortgaged, twin.level = self.owner[:], self.mortgaged[:], self.level[:]
        twin.unseen, twin.bottom = dict(self.unseen), dict(self.bottom)
        twin.auction = self.auction and self.auction.copy()
        twin.pending, twin.fresh = self.pending[:], []
        return twin

    def seats_from(self, first: int) -> list[int]:
        """The players still in, in seat order, counting from `first`."""
        count = len(self.players)
        return [seat % count for seat in range(first, first + count) if not self.players[seat % count].out]

    def top(self, kind: type[_S]) -> _S | None:
        """The next step, if it is of this kind."""
        return step if self.pending and isinstance(step := self.pending[-1], kind) else None

    def take(self, kind: type[_S]) -> _S:
        """Removes the next step, which the decision in hand guarantees to be of this kind."""
        step = self.pending.pop()
        if not isinstance(step, kind):
            raise RuntimeError(f"The next step is {step}, and not a {kind.__name__}")
        return step


def _check_table(names: Sequence[str], edition: Edition, options: Options) -> None:
    if not edition.min_players <= len(names) <= edition.max_players:
        raise SetupError(f"A game needs {edition.min_players} to {edition.max_players} players, not {len(names)}.")
    if len(set(names)) < len(names):
        raise SetupError("Each player needs a name of their own.")
    for square in edition.squares:
        if square.kind == "street" and len(square.rents) < options.houses_per_hotel + 2:
            raise SetupError(f"{square.name} has no rent for {options.houses_per_hotel} houses.")
