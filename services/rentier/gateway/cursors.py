"""Refuses a cursor that this server cannot have given. Its holder would miss records, or wait for ever."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from rentier.errors import InputError, NotFoundError
from rentier.platform.peers import Games
from rentier.v1.game_pb2 import CONTROL_OUTSIDE, GameOpening
from rentier.v1.watch_pb2 import GetGameRequest


def _past_the_end(id_: str, cursor: int) -> InputError:
    return InputError(
        f"The cursor {cursor} is past the end of the log of {id_}. Start again from 0; "
        "the server may have been restored from a backup.",
        "BAD_CURSOR",
    )


async def require_within(id_: str, cursor: int, read: Callable[[str, int], Awaitable[Sequence[bytes]]]) -> None:
    """`read` gives the entries of a stored log from a cursor on, and is never behind the log."""
    with suppress(NotFoundError):  # a game that has not begun has no entries
        if not cursor or await read(id_, cursor - 1):
            return
    raise _past_the_end(id_, cursor)


def outside_seat(opening: GameOpening, player_id: str) -> int | None:
    outside = {seat.player_id: n for n, seat in enumerate(opening.seats) if seat.control == CONTROL_OUTSIDE}
    return outside.get(player_id)


async def require_players_own(games: Games, player_id: str, game_id: str, cursor: int) -> None:
    """Somebody else's game is refused just as one that does not exist, since it may be private."""
    with suppress(NotFoundError):
        game = await games.get_game(GetGameRequest(game_id=game_id))
        if outside_seat(game.opening, player_id) is not None:
            if cursor > game.next_seq:
                raise _past_the_end(game_id, cursor)
            return
    raise InputError(f"You have no seat in a game {game_id} that has begun, so cannot resume it.", "BAD_CURSOR")
