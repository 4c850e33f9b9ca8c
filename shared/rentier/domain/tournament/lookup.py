"""Fetches the results that count for some games, through any function that gives result pages."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from rentier.errors import NotFoundError
from rentier.records.ids import event_of
from rentier.v1.result_pb2 import GameResult
from rentier.v1.tournament_service_pb2 import ListTablesRequest, ListTablesResponse

MOST_GAME_IDS = 500
"""In one request."""


def fetch_results(
    pages: Callable[[ListTablesRequest], Iterable[ListTablesResponse]], game_ids: Iterable[str]
) -> dict[str, GameResult]:
    """By game. One that was imported without its tournament is left out."""
    by_event: dict[str, list[str]] = {}
    for game_id in game_ids:
        by_event.setdefault(event_of(game_id), []).append(game_id)
    results: dict[str, GameResult] = {}
    for event_id, ids in by_event.items():
        for start in range(0, len(ids), MOST_GAME_IDS):
            request = ListTablesRequest(tournament_id=event_id, game_ids=ids[start : start + MOST_GAME_IDS])
            with suppress(NotFoundError):
                results |= {line.game_id: line.result for page in pages(request) for line in page.tables}
    return results
