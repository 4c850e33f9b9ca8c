"""`rentier games`."""

from functools import partial
from pathlib import Path

from rentier.cli.folder import DataFolder
from rentier.cli.terminal import say_json, say_table, warn
from rentier.cli.wiring import Services
from rentier.runtime.paging import every_page
from rentier.v1.archive_service_pb2 import GameSummary, ListGamesRequest


async def list_games(tournament_id: str, services: Services) -> list[GameSummary]:
    pages = every_page(services.archive.list_games, ListGamesRequest(tournament_id=tournament_id))
    return [game async for page in pages for game in page.games]


def run(tournament_id: str, data: Path, as_json: bool) -> None:
    folder = DataFolder(data)
    games = folder.ask(partial(list_games, tournament_id)) if folder.has_log else []
    if not games:
        warn(f"There are no games{f' of tournament {tournament_id}' if tournament_id else ''} in {folder.path}.")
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
