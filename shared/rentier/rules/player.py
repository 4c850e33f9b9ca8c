"""A read-only view of one player."""

from rentier.rules import pieces, wealth
from rentier.rules.kinds import Side
from rentier.rules.state import State, Tile


class Player:
    """One player, always as they are now."""

    __slots__ = ("_player", "_seat", "_state")

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat, self._player = state, seat, state.players[seat]

    def __reduce__(self) -> tuple[type["Player"], tuple[State, int]]:
        return Player, (self._state, self._seat)

    def __repr__(self) -> str:
        return f"<Player {self.name!r} in seat {self.seat}, on square {self.at} with {self.cash}>"

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def name(self) -> str:
        return self._player.name

    @property
    def cash(self) -> int:
        return self._player.cash

    @property
    def at(self) -> int:
        return self._player.at

    @property
    def jailed(self) -> bool:
        return self._player.jailed

    @property
    def jail_throws(self) -> int:
        """Failed throws in this stay."""
        return self._player.jail_throws

    @property
    def deeds(self) -> tuple[int, ...]:
        return self._player.deeds

    @property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The colour groups that they hold whole."""
        return self._player.groups

    @property
    def cards(self) -> tuple[str, ...]:
        """Their jail cards, the one held longest first."""
        return self._player.cards

    @property
    def kept(self) -> tuple[str, ...]:
        """The other cards that they hold, by id."""
        return self._player.kept

    @property
    def level(self) -> int:
        """Their token's level, from 1."""
        return self._player.level

    @property
    def lapped(self) -> bool:
        """Whether they have reached Go. It is kept only under `speed_die` and `lap_before_buying`."""
        return self._player.lapped

    @property
    def tower(self) -> tuple[Tile, ...]:
        """Their tiles or stamps from the bottom up: a street's by its square, and any other by its piece's id."""
        return self._player.tower

    @property
    def slots(self) -> int:
        """How many of the edition's `tower_slots` they have filled."""
        return pieces.slots_filled(self._state, self._seat)

    @property
    def side(self) -> Side | None:
        return self._player.side

    @property
    def offers_made(self) -> int:
        """Their offers in the current turn."""
        return self._player.offers_made

    @property
    def out(self) -> bool:
        return self._player.out

    @property
    def means(self) -> int:
        """Cash, and all that selling buildings and mortgaging would add."""
        return wealth.means(self._state, self._seat)

    @property
    def worth(self) -> int:
        """What they are ranked by (R34)."""
        return wealth.worth(self._state, self._seat)
