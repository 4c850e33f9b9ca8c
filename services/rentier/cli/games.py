"""`rentier games`."""

from functools import partial

from rentier.cli.backend import Where
from rentier.cli.terminal import say_json, say_table, warn
from rentier.cli.wiring import Services
from rentier.runtime.paging import every_page
from rentier.v1.archive_service_pb2 import GameSummary, ListGamesRequest, ListGamesResponse


async def list_games(tournament_id: str, services: Services) -> ListGamesResponse:
    """All of the pages, as one."""
    listing = ListGamesResponse()
    async for page in every_page(services.archive.list_games, ListGamesRequest(tournament_id=tournament_id)):
        listing.MergeFrom(page)
    return listing


def run(tournament_id: str, where: Where, as_json: bool) -> None:
    backend = where.backend()
    listing = ListGamesResponse() if backend.is_empty else backend.ask(partial(list_games, tournament_id))
    games = listing.games
    for damage in sorted(listing.damaged.values()):
        warn(damage)
    if not games:
        warn(f"There are no games{f' of tournament {tournament_id}' if tournament_id else ''} in {backend}.")
    if as_json:
        say_json({"games": [_as_json(game) for game in games]})
    elif games:
        rows: list[list[str | int]] = [
            [game.game_id, game.table.round, game.table.table, _result(game), ", ".join(game.players)] for game in games
        ]
        say_table(["Game", "Round", "Table", "Winner", "Players"], rows)


def _result(game: GameSummary) -> str:
    return game.winner or ("(halted)" if game.finished else "(in play)")


def _as_json(game: GameSummary) -> dict[str, object]:
    return {
        "id": game.game_id,
        "finished": game.finished,
        "tournament": game.table.tournament_id,
        "round": game.table.round,
        "table": game.table.table,
        "players": list(game.players),
        "winner": game.winner or None,
        "records": game.records,
    }
