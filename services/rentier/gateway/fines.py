"""Refuses a fine for a player who is out of their game. The tournament service does not know who is."""

from contextlib import suppress

from rentier.errors import ConflictError, NotFoundError
from rentier.platform.paging import every_page
from rentier.platform.peers import Games, Tournaments
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_service_pb2 import ListActsRequest, ListTablesRequest
from rentier.v1.watch_pb2 import GetGameRequest


async def require_chargeable(games: Games, tournaments: Tournaments, event_id: str, fined: Seat, act: Act) -> None:
    """A repeat is let through, to get its first answer: that fine may be what put the player out."""
    game_id = await _game_lost_by(games, tournaments, event_id, fined)
    if game_id and not await _is_a_repeat(tournaments, event_id, act):
        raise ConflictError(f"{fined.name} is out of game {game_id}, so has nothing to pay a fine with.", "PLAYER_OUT")


async def _game_lost_by(games: Games, tournaments: Tournaments, event_id: str, player: Seat) -> str:
    """Their latest game, if they are out of it."""
    pages = every_page(tournaments.list_tables, ListTablesRequest(tournament_id=event_id, player=player.player_id))
    for table in [table async for page in pages for table in page.tables][-1:]:
        with suppress(NotFoundError):  # it has not begun
            game = await games.get_game(GetGameRequest(game_id=table.game_id))
            seats = zip(game.opening.seats, game.position.players, strict=True)
            if not game.over and any(seat.player_id == player.player_id and shown.out for seat, shown in seats):
                return table.game_id
    return ""


async def _is_a_repeat(tournaments: Tournaments, event_id: str, act: Act) -> bool:
    async for page in every_page(tournaments.list_acts, ListActsRequest(tournament_id=event_id)):
        if act.request_id and any((x.act.by, x.act.request_id) == (act.by, act.request_id) for x in page.acts):
            return True
    return False
