"""Everything about one game in play, as plain data. It holds no secret but the bids of a running sealed auction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Final, Literal, TypeVar

from mypy_extensions import mypyc_attr

from rentier.rules.bidding import Bidding
from rentier.rules.board import board_of
from rentier.rules.city_state import EMPTY_CITY
from rentier.rules.conflicts import starting_cash
from rentier.rules.edition import Edition
from rentier.rules.events import BANK, ClaimArose, Event, GameEnded, OfferMade
from rentier.rules.kinds import Side, Waiting
from rentier.rules.options import Options
from rentier.rules.rulebook import Rulebook
from rentier.rules.steps import Step

# The actor while no single player is awaited. It is neither a seat nor the host.
NOBODY: Final = -2

Tile = int | str
"""In a tower: the square of a street, or the id of a piece."""

_S = TypeVar("_S")


@mypyc_attr(serializable=True)
@dataclass(slots=True)
class PlayerState:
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
    # Only mechanics change these.
    lapped: bool = False
    level: int = 1
    kept: tuple[str, ...] = ()  # the cards held that are not jail cards
    builds: int = 0  # in this turn
    tower: tuple[Tile, ...] = ()  # from the bottom up
    completed: tuple[int, ...] = ()  # the first square of each group that has earned them an office
    side: Side | None = None

    def __reduce__(self) -> tuple[type["PlayerState"], tuple[Any, ...]]:
        return PlayerState, _FIELDS_OF_PLAYER(self)

    def copy(self) -> "PlayerState":
        twin = PlayerState.__new__(PlayerState)
        twin.name, twin.cash, twin.at = self.name, self.cash, self.at
        twin.jailed, twin.jail_throws = self.jailed, self.jail_throws
        twin.deeds, twin.groups, twin.cards = self.deeds, self.groups, self.cards
        twin.offers_made, twin.resigning, twin.out = self.offers_made, self.resigning, self.out
        twin.lapped, twin.level, twin.kept, twin.builds = self.lapped, self.level, self.kept, self.builds
        twin.tower, twin.completed, twin.side = self.tower, self.completed, self.side
        return twin


_FIELDS_OF_PLAYER = attrgetter(*(field.name for field in fields(PlayerState)))
_NAMES_IN_STATE = (
    *("rules", "edition", "options", "board", "players", "owner", "mortgaged", "level", "houses", "hotels"),
    *("unseen", "bottom", "round", "turns", "starter", "turn", "throw", "doubles", "draws", "stage", "gone"),
    *("outcome", "auction", "auctions_opened", "sales", "offer", "offers_made", "pending", "waiting", "actor"),
    *("fresh", "pot", "claims", "time_up", "speed_face", "visited", "city"),
)
_FIELDS_OF_STATE = attrgetter(*_NAMES_IN_STATE)


@mypyc_attr(serializable=True)
class State:
    """Make one with `assembly.new_state`."""

    # CPython shares the keys of at most 30 attributes between instances, and is slower at reading any more.
    __slots__ = _NAMES_IN_STATE

    def __init__(self, names: Sequence[str], edition: Edition, options: Options, rules: Rulebook) -> None:
        self.rules = rules
        self.edition = edition
        self.options = options
        self.board = board_of(edition)
        self.players = [PlayerState(name, starting_cash(edition, options, len(names))) for name in names]

        self.owner = [BANK] * self.board.size
        self.mortgaged = [False] * self.board.size
        self.level = [0] * self.board.size  # houses on each street; one more than `houses_per_hotel` is a hotel
        self.houses = edition.houses
        self.hotels = edition.hotels
        self.unseen = dict(self.board.decks)
        self.bottom: dict[str, tuple[str, ...]] = dict.fromkeys(self.unseen, ())

        self.round = 0
        self.turns = 0
        self.starter = 0
        self.turn = 0
        self.throw: tuple[int, ...] = ()  # the last throw for movement in this turn; none between turns
        self.doubles = 0
        self.draws = 0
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

        # Only mechanics change these, and each is replaced whole, so that a copy can share it.
        self.pot = 0
        self.claims: tuple[ClaimArose, ...] = ()  # oldest first
        self.time_up = False
        self.speed_face = 0  # as last thrown for movement in this turn
        self.visited: frozenset[int] = frozenset()  # the streets whose card is taken
        self.city = EMPTY_CITY

    def __reduce__(self) -> tuple[Callable[[tuple[Any, ...]], "State"], tuple[Any, ...]]:
        """The same whether or not this module is compiled, so that either install reads the other's pickles."""
        return _state_with, (_FIELDS_OF_STATE(self),)

    def copy(self) -> "State":
        """A state that shares nothing mutable with this one."""
        twin = State.__new__(State)
        twin.rules, twin.edition, twin.options, twin.board = self.rules, self.edition, self.options, self.board
        twin.players = [player.copy() for player in self.players]
        twin.owner, twin.mortgaged, twin.level = self.owner.copy(), self.mortgaged.copy(), self.level.copy()
        twin.houses, twin.hotels = self.houses, self.hotels
        twin.unseen, twin.bottom = self.unseen.copy(), self.bottom.copy()
        twin.round, twin.turns, twin.starter, twin.turn = self.round, self.turns, self.starter, self.turn
        twin.throw, twin.doubles, twin.draws, twin.stage = self.throw, self.doubles, self.draws, self.stage
        twin.gone, twin.outcome = self.gone, self.outcome
        twin.auction = self.auction and self.auction.copy()
        twin.auctions_opened, twin.sales = self.auctions_opened, self.sales
        twin.offer, twin.offers_made = self.offer, self.offers_made
        twin.pending, twin.waiting, twin.actor, twin.fresh = self.pending.copy(), self.waiting, self.actor, []
        twin.pot, twin.claims, twin.time_up = self.pot, self.claims, self.time_up
        twin.speed_face, twin.visited, twin.city = self.speed_face, self.visited, self.city
        return twin

    def known_to(self, seat: int | None) -> "State":
        """A copy with only what this seat knows, or with None what all the players know."""
        twin = self.copy()
        if self.auction:
            twin.auction = self.auction.known_to(seat)
        return twin

    @property
    def is_at_ease(self) -> bool:
        """Whether the game waits for a roll or an end, with nothing half done."""
        return self.waiting in ("roll", "end")

    def seats_from(self, first: int) -> list[int]:
        """The players still in, in seat order, counting from `first`."""
        count = len(self.players)
        return [seat % count for seat in range(first, first + count) if not self.players[seat % count].out]

    def tags(self, seat: int) -> list[str]:
        """What the mechanics have to say of a player, such as "level 2"."""
        return [tag for tag_of in self.rules.wording.tags if (tag := tag_of(self, seat))]

    def latest(self, kind: type[_S]) -> _S | None:
        """The last event of this kind in `fresh`."""
        return next((event for event in reversed(self.fresh) if isinstance(event, kind)), None)

    @property
    def last_event(self) -> Event | None:
        return self.fresh[-1] if self.fresh else None

    def top(self, kind: type[_S]) -> _S | None:
        """The next step, if it is of this kind."""
        return step if self.pending and isinstance(step := self.pending[-1], kind) else None

    def peek(self, kind: type[_S]) -> _S:
        """The next step, which the decision in hand guarantees to be of this kind."""
        if not isinstance(step := self.pending[-1], kind):
            raise RuntimeError(f"The next step is {step}, and not a {kind.__name__}")
        return step

    def take(self, kind: type[_S]) -> _S:
        """As `peek`, and removes the step."""
        step = self.peek(kind)
        self.pending.pop()
        return step


def _state_with(values: tuple[Any, ...]) -> State:
    state = State.__new__(State)
    for name, value in zip(_NAMES_IN_STATE, values, strict=True):
        setattr(state, name, value)
    return state
