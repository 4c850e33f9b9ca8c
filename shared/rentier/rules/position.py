"""A read-only view of a game: all that anyone at the table can see."""

from collections import Counter
from dataclasses import dataclass
from operator import index
from typing import Any

from rentier.rules import pieces, wealth
from rentier.rules.edition import Edition, Square
from rentier.rules.events import BANK, ClaimArose, GameEnded, Lot, OfferMade
from rentier.rules.integers import plain
from rentier.rules.kinds import Waiting
from rentier.rules.mortgage import redeemable
from rentier.rules.options import Options
from rentier.rules.player import Player as Player
from rentier.rules.state import NOBODY, State, Tile
from rentier.rules.steps import Choice, Debt, Redemption, Reply, Targeting


@dataclass(frozen=True, slots=True)
class Auction:
    """The running auction. In a sealed one, `leader` and `standing` show only a builder's printed price."""

    number: int
    lot: Lot
    square: int
    sealed: bool
    leader: int | None
    standing: int
    awaited: tuple[int, ...]


class Position:
    """The board, the players and the decision in hand. Nothing reached through it can change the game."""

    __slots__ = ("_players", "_state")

    def __init__(self, state: State) -> None:
        self._state = state
        self._players = tuple(Player(state, seat) for seat in range(len(state.players)))

    @property
    def edition(self) -> Edition:
        return self._state.edition

    @property
    def options(self) -> Options:
        return self._state.options

    @property
    def squares(self) -> tuple[Square, ...]:
        return self._state.board.squares

    @property
    def players(self) -> tuple[Player, ...]:
        return self._players

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def turn(self) -> int:
        """The seat whose turn it is."""
        return self._state.turn

    @property
    def waiting(self) -> Waiting:
        """The decision that the game waits for."""
        return self._state.waiting

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that the game waits for: one, several in an auction, none at the end."""
        state = self._state
        return tuple(state.auction.awaited()) if state.auction else () if state.outcome else (state.actor,)

    @property
    def bank_houses(self) -> int:
        return self._state.houses

    @property
    def bank_hotels(self) -> int:
        return self._state.hotels

    @property
    def auction(self) -> Auction | None:
        if (bidding := self._state.auction) is None:
            return None
        terms, leader = bidding.terms, None if bidding.leader == BANK else bidding.leader
        return Auction(terms.number, terms.lot, terms.square, terms.sealed, leader, bidding.standing, self.awaited)

    @property
    def sales(self) -> tuple[tuple[int, int], ...]:
        """The square and price of each deed auctioned so far, oldest first. The price is 0 where nobody bid."""
        return self._state.sales

    @property
    def offer(self) -> OfferMade | None:
        return self._state.offer

    @property
    def debt(self) -> Debt | None:
        return self._state.top(Debt)

    @property
    def received(self) -> tuple[int, ...]:
        """The mortgaged deeds that a `mortgages` decision is about."""
        choice = self._state.top(Redemption)
        return redeemable(self._state, choice) if choice else ()

    @property
    def choice(self) -> Choice | None:
        """What a `choose` decision is about."""
        return self._state.top(Choice)

    @property
    def targeting(self) -> Targeting | None:
        """What a `target` decision is about."""
        return self._state.top(Targeting)

    @property
    def reply(self) -> Reply | None:
        """What a `reply` decision is about."""
        return self._state.top(Reply)

    @property
    def waiver(self) -> int | None:
        """The seat that holds the rent waiver, if any does."""
        holder = self._state.city.waiver
        return None if holder == BANK else holder

    @property
    def blocks(self) -> int:
        """How many blocks the building unit still lets the player on turn buy."""
        return self._state.city.blocks

    @property
    def claims(self) -> tuple[ClaimArose, ...]:
        """The rents that can still be claimed, oldest first (R39)."""
        return self._state.claims

    @property
    def pot(self) -> int:
        """What landing on Free Parking would bring."""
        return self._state.pot

    @property
    def time_up(self) -> bool:
        return self._state.time_up

    @property
    def fortunes(self) -> tuple[int, ...]:
        """The streets on which a card still waits for the first visitor."""
        state = self._state
        streets = (street for group in state.board.colour_groups for street in group)
        return tuple(sorted(set(streets) - state.visited)) if state.edition.street_deck else ()

    @property
    def outcome(self) -> GameEnded | None:
        return self._state.outcome

    def owner(self, square: int) -> int | None:
        """The seat that holds the deed, if any does."""
        owner = self._state.owner[square]
        return None if owner == BANK else owner

    def group(self, square: int) -> tuple[int, ...]:
        """The squares of its colour group, or all stations, or all utilities; none if it has no deed."""
        return self._state.board.group[square]

    def is_mortgaged(self, square: int) -> bool:
        return self._state.mortgaged[square]

    def buildings(self, square: int) -> int:
        """Its houses; a hotel counts as one more than `options.houses_per_hotel`."""
        return self._state.level[square]

    def pieces(self, square: int) -> tuple[str, ...]:
        """The ids of the pieces on a district, with each block listed singly."""
        return self._state.city.pieces.get(square, ())

    def stock(self, piece: str) -> int:
        """How many of the piece with this id the bank has left."""
        return pieces.stock(self._state, piece)

    def slots(self, tile: Tile) -> int:
        """How many slots a tile of a tower fills."""
        return pieces.slots_of(self._state, plain(tile))

    def redemption_price(self, square: int) -> int:
        """What it would cost now to lift the mortgage of a mortgaged deed."""
        return self._state.rules.redemption_price(self._state, index(square))

    def rent(self, square: int, throw: int | None = None) -> int:
        """What a visitor would owe now. A utility's is for `throw`, or else an average one."""
        state, square = self._state, index(square)  # the compiled rules take only an `int`, and not NumPy's
        if not state.rules.rent_is_due(state, NOBODY, square):
            return 0
        rent = state.rules.rent(state, square, 1)
        if state.board.squares[square].kind != "utility":
            return rent
        throw = plain(throw)
        return rent * (throw or (sum(state.edition.dice) + len(state.edition.dice)) // 2)

    def as_dict(self) -> dict[str, Any]:
        """The position as `rentier show --json` prints it."""
        state = self._state
        names = [player.name for player in state.players]
        city = {
            "pieces": {str(square): dict(Counter(ids)) for square, ids in sorted(state.city.pieces.items())},
            "loans": {str(square): loan for square, loan in sorted(state.city.loans.items())},
            "waiver": "" if self.waiver is None else names[self.waiver],
            "blocks": self.blocks,
        }
        return {
            "waiting": state.waiting if state.actor < 0 else f"{names[state.actor]} {state.waiting}",
            "turn": names[state.turn],
            "bank": {"houses": state.houses, "hotels": state.hotels},
            "ranking": [names[seat] for seat in state.outcome.ranking] if state.outcome else [],
            "players": {player.name: self._player_dict(player) for player in self._players},
        } | self._of_mechanics(parking_pot={"pot": state.pot}, minutes={"time_up": state.time_up}, districts=city)

    def _of_mechanics(self, **keys: dict[str, Any]) -> dict[str, Any]:
        """A key is there only in the games that have its mechanic."""
        return {key: value for name in self._state.rules.mechanics for key, value in keys.get(name, {}).items()}

    def _player_dict(self, player: Player) -> dict[str, Any]:
        standing = {deed: wealth.pieces(self._state, deed) for deed in player.deeds}
        return {
            "cash": player.cash,
            "at": player.at,
            "jailed": player.jailed,
            "jail_throws": player.jail_throws,
            "deeds": list(player.deeds),
            "mortgaged": [deed for deed in player.deeds if self.is_mortgaged(deed)],
            "houses": {str(deed): houses for deed, (houses, _) in standing.items() if houses},
            "hotels": [deed for deed, (_, hotels) in standing.items() if hotels],
            "cards": list(player.cards),
            "out": player.out,
            "worth": player.worth,
        } | self._of_mechanics(
            laps={"lapped": player.lapped},
            levels={"level": player.level},
            outings={"kept": list(player.kept)},
            kept_cards={"kept": list(player.kept)},
            towers={"kept": list(player.kept), "tower": list(player.tower)},
            sides={"side": player.side or ""},
        )
