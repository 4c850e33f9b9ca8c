"""Checks who may enter a tournament, and builds an entrant's record."""

from itertools import count
from typing import NamedTuple

from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.next_records import hosted_nonce, lot_of
from rentier.errors import ConflictError, InputError, LimitError
from rentier.text.words import fold
from rentier.tournament.tags import Tags
from rentier.v1.act_pb2 import Signup
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, CONTROL_OUTSIDE, CONTROL_REGISTERED_BOT, Seat
from rentier.v1.tournament_pb2 import Entered

MOST_ENTRANTS = 200_000
_MOST_NONCE_BYTES = 32


class NewEntrant(NamedTuple):
    seat: Seat
    background: Signup | None = None

    @classmethod
    def of(cls, signup: Signup, name: str) -> "NewEntrant":
        hosted = CONTROL_HOUSE_BOT if signup.house else CONTROL_REGISTERED_BOT
        control = hosted if signup.bot else CONTROL_OUTSIDE
        return cls(Seat(name=name, control=control, bot=signup.bot or signup.program, bot_hash=signup.bot_hash), signup)


def closed_to_entries() -> ConflictError:
    return ConflictError(
        "It takes no more players: it is full, has begun, or its registration is closed.", "ENTRIES_CLOSED"
    )


def only_by_code() -> ConflictError:
    return ConflictError("Under pseudonyms a player must be unknown, so register with the event's code.", "PSEUDONYMS")


def check_entrant(player: Seat) -> None:
    if not player.name:
        raise InputError("A player needs a name to play under.")
    if len(player.nonce) > _MOST_NONCE_BYTES:
        raise LimitError(f"A nonce has at most {_MOST_NONCE_BYTES} bytes.", "NONCE_LIMIT")


def require_startable_afresh(player: Seat) -> None:
    if player.control == CONTROL_OUTSIDE and not player.bot:
        raise InputError(
            f"{player.name} could remember the dice, so cannot play duplicate; it is only for bots and programs."
        )


def require_fit(state: TournamentState, player: Seat) -> None:
    if state.plan.repeats_dice:
        require_startable_afresh(player)


def require_a_round_to_enter(state: TournamentState) -> None:
    competition, last_round = state.competition, state.regulations.last_entry_round
    if state.over or not competition.takes_entries or 0 < last_round <= competition.round:
        raise ConflictError("The last round that can be entered has begun.", "ENTRIES_CLOSED")


def require_room(state: TournamentState, newcomers: int, *, by_themselves: bool) -> None:
    if by_themselves and not state.is_open_to_all:
        raise closed_to_entries()
    require_a_round_to_enter(state)
    if len(state.entries) + newcomers > MOST_ENTRANTS:
        raise LimitError(f"A tournament has at most {MOST_ENTRANTS:,} entrants.", "ENTRANT_LIMIT")


def entry_of(state: TournamentState, entrant: NewEntrant, secret: bytes, tags: Tags) -> Entered:
    entered = Entered(entrant=entrant.seat, address_tag=tags.address, id_tag=tags.id)
    seat, background = entered.entrant, entrant.background
    seat.player_id = seat.player_id or f"p{len(state.entries) + 1}"
    entered.lot = lot_of(secret, seat.player_id)
    if seat.control != CONTROL_OUTSIDE:
        seat.nonce = hosted_nonce(secret, seat.player_id)
    elif state.opening.seeded:
        seat.nonce = b""  # or the seed would not fix the dice
    if seat.control == CONTROL_OUTSIDE and state.opening.admission.pseudonyms:
        names = (f"Player {number}" for number in count(len(state.entries) + 1))
        seat.name = next(name for name in names if fold(name) not in state.number_by_name)
    elif background:
        entered.club = background.club
    if background and background.HasField("rating") and not state.opening.admission.pseudonyms:
        entered.sheet_rating = background.rating
    if fold(seat.name) in state.number_by_name:
        raise ConflictError(f"Somebody there is called {seat.name!r} already; choose another name.", "NAME_TAKEN")
    return entered
