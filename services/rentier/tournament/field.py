"""Who has entered one tournament."""

from rentier.errors import ConflictError, InputError, LimitError
from rentier.records.dice import derive
from rentier.story import fold
from rentier.tournament.announcement import MOST_ENTRANTS
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, Seat
from rentier.v1.tournament_pb2 import Entered, TournamentOpening

_NONCE_BYTES = 16
_MOST_NONCE_BYTES = 32


def closed_to_entries() -> ConflictError:
    return ConflictError("It has begun or is over, and takes no more players.", "ENTRIES_CLOSED")


def check_entrant(player: Seat) -> None:
    if not player.name:
        raise InputError("A player needs a name to play under.")
    if len(player.nonce) > _MOST_NONCE_BYTES:
        raise LimitError(f"A nonce has at most {_MOST_NONCE_BYTES} bytes.", "NONCE_LIMIT")


class Field:
    def __init__(self, opening: TournamentOpening) -> None:
        self.entries: list[Entered] = []
        self.number_of: dict[str, int] = {}
        self._opening = opening
        self._names: set[str] = set()

    def add(self, entered: Entered) -> None:
        self.number_of[entered.entrant.player_id] = len(self.entries)
        self.entries.append(entered)
        self._names.add(fold(entered.entrant.name))

    def entry_of(self, player: Seat, secret: bytes) -> Entered:
        """What the log is to say of a new entrant."""
        entered = Entered(entrant=player, lot=int.from_bytes(derive(secret, f"lot/{player.player_id}")[:6]))
        seat = entered.entrant
        if seat.control != CONTROL_OUTSIDE:
            seat.nonce = derive(secret, f"nonce/{seat.player_id}")[:_NONCE_BYTES]
            return entered
        if self._opening.seeded:
            seat.nonce = b""  # or the seed would not fix the dice
        if self._opening.admission.pseudonyms:
            seat.name = f"Player {len(self.entries) + 1}"
        if fold(seat.name) in self._names:
            raise ConflictError(f"Somebody there is called {seat.name!r} already; choose another name.", "NAME_TAKEN")
        if len(self.entries) >= MOST_ENTRANTS:
            raise LimitError(f"A tournament has at most {MOST_ENTRANTS:,} entrants.", "ENTRANT_LIMIT")
        return entered
