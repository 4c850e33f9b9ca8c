"""`rentier games`: lists the stored games."""

from collections import Counter
from collections.abc import Sequence

from rentier.audit.log_reader import LogReader
from rentier.cli.auditing.coverage import Coverage
from rentier.cli.auditing.targets import log_reader_of
from rentier.cli.directing.access import DirectorAccess
from rentier.domain.tournament.lookup import fetch_results
from rentier.platform.console import say, say_json, say_table, warn
from rentier.records.ids import event_of, is_a_ladder, ladder_of
from rentier.reports.results.games import result_json, rulings_in_words
from rentier.text.words import counted
from rentier.v1.archive_service_pb2 import GameSummary, ListGamesResponse
from rentier.v1.result_pb2 import GameResult
from rentier.v1.tournament_service_pb2 import ListEventsRequest

# For each state of a game that is settled, what stands in place of a winner if it has none.
_NO_WINNER = {"ranked": "(nobody)", "void": "(void)", "replayed": "(replayed)", "called_off": "(called off)"}


def run(tournament_id: str, access: DirectorAccess) -> None:
    listing, coverage, results = ListGamesResponse(), Coverage(), {}
    of_ladders: Counter[str] = Counter()
    if access.bearer or not access.where.backend().is_empty:
        with log_reader_of(access) as log_reader:
            listing = log_reader.listing(tournament_id)
            if not (tournament_id or access.as_json):
                of_ladders = _take_out_ladders(listing)
            results = _results(log_reader, listing.games, tournament_id)
            if not tournament_id:
                coverage.note_listing(log_reader, access)
    games = [(game, results.get(game.game_id)) for game in listing.games]
    for damage in sorted(listing.damaged.values()):
        warn(damage)
    if not (games or of_ladders):
        whose = f" of {'ladder' if is_a_ladder(tournament_id) else 'tournament'} {tournament_id}" * bool(tournament_id)
        seen = "" if coverage.is_complete else " that the token may list"
        warn(f"There are no games{whose} in {access.where.server or access.where.data}{seen}.")
    if access.as_json:
        say_json({"games": [_as_json(*each) for each in games], "coverage": coverage.as_json()})
        return
    if games:
        rows = [_row(*each) for each in games]
        width = 6 if any(row[5] for row in rows) else 5
        say_table(["Game", "Round", "Table", "Winner", "Players", "Note"][:width], [row[:width] for row in rows])
    for ladder_id, count in of_ladders.items():
        say(f"The ladder {ladder_id} has {counted(count, 'game')}, which `--tournament {ladder_id}` lists.")
    for sentence in coverage.sentences():
        say(sentence)


def _take_out_ladders(listing: ListGamesResponse) -> Counter[str]:
    """A ladder's many games would bury the rest. Returns how many each has."""
    counts = Counter(filter(None, (ladder_of(game.game_id) for game in listing.games)))
    others = [game for game in listing.games if not ladder_of(game.game_id)]
    listing.CopyFrom(ListGamesResponse(games=others, damaged=listing.damaged))
    return counts


def _results(log_reader: LogReader, games: Sequence[GameSummary], tournament_id: str) -> dict[str, GameResult]:
    """Only events in which something irregular happened are asked. Any other game counts as it ended on the board."""
    event_id = "" if is_a_ladder(tournament_id) else event_of(tournament_id)
    with_matches = any(ladder_of(game.game_id) for game in games)
    pages = log_reader.pages(ListEventsRequest(event_id=event_id, with_matches=with_matches))
    regular = {x.tournament_id for page in pages for x in page.events if not (x.irregular or x.cancel_reason)}
    results = {game.game_id: GameResult() for game in games if game.table.tournament_id in regular}
    return results | fetch_results(log_reader.pages, (game.game_id for game in games if game.game_id not in results))


def _winner(game: GameSummary, result: GameResult | None) -> str:
    if result is None or result.state not in _NO_WINNER:
        return game.winner
    return result.ranking[0].name if result.ranking else ""


def _row(game: GameSummary, result: GameResult | None) -> list[str | int]:
    otherwise = _NO_WINNER.get(result.state if result else "") or ("(halted)" if game.finished else "(in play)")
    note = rulings_in_words(result) if result else "as played; its tournament is not here"
    winner = _winner(game, result) or otherwise
    return [game.game_id, game.table.round, game.table.table, winner, ", ".join(game.players), note]


def _as_json(game: GameSummary, result: GameResult | None) -> dict[str, object]:
    return {
        "id": game.game_id,
        "finished": game.finished,
        "tournament": game.table.tournament_id,
        "round": game.table.round,
        "table": game.table.table,
        "players": list(game.players),
        "winner": _winner(game, result) or None,
        "records": game.records,
        "winner_on_the_board": game.winner or None,
        "result": result_json(result) if result and result.note else None,
    }
