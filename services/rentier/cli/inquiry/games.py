"""`rentier games`."""

from rentier.cli.directing.access import Access
from rentier.cli.inquiry.targets import shelf_of
from rentier.cli.terminal import say_json, say_table, warn
from rentier.v1.archive_service_pb2 import GameSummary, ListGamesResponse


def run(tournament_id: str, access: Access, as_json: bool) -> None:
    listing = ListGamesResponse()
    if access.bearer or not access.where.backend().is_empty:
        with shelf_of(access) as shelf:
            listing = shelf.listing(tournament_id)
    games = listing.games
    for damage in sorted(listing.damaged.values()):
        warn(damage)
    if not games:
        whose = f" of tournament {tournament_id}" if tournament_id else ""
        warn(f"There are no games{whose} in {access.where.server or access.where.data}.")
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
