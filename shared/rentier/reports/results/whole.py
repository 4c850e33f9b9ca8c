"""Fetches a tournament's standings and tables together, for the results file."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from typing import Any

from rentier.platform.paging import Ask, every_page
from rentier.reports.results.seating import seating_from
from rentier.reports.results.spreadsheets import Grid
from rentier.reports.results.standings import Standings, standings_from
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.archive_service_pb2 import ListLapsesRequest, ListLapsesResponse


@dataclass(frozen=True)
class Results:
    cancel_reason: str
    standings: Standings
    grids: dict[str, Grid]
    as_json: dict[str, object]


async def results_of(ask: Ask, tournament: str) -> Results:
    return results_from([page async for page in pages_of_results(ask, tournament)])


async def pages_of_results(ask: Ask, tournament: str) -> AsyncIterator[Any]:
    """The answers that the results are made from. Fetching them costs little beside `results_from`."""
    yield await ask(api.GetTournamentRequest(tournament_id=tournament))
    for listing in (api.ListTablesRequest, api.ListStandingsRequest, ListLapsesRequest):
        async for page in every_page(ask, listing(tournament_id=tournament)):
            yield page


def results_from(pages: Iterable[Any]) -> Results:
    by_type = defaultdict(list)
    for page in pages:
        by_type[type(page)].append(page)
    [now], tables = by_type[api.GetTournamentResponse], seating_from(by_type[api.ListTablesResponse])
    lapses = [each for page in by_type[ListLapsesResponse] for each in page.lapses]
    standings = standings_from(by_type[api.ListStandingsResponse], tables.tables, lapses)
    about = {"id": now.tournament_id, "name": now.name, "format": now.format}
    about["cancel_reason"] = now.cancel_reason or None
    grids = {"Standings": standings.grid(), "Tables": tables.grid()}
    return Results(now.cancel_reason, standings, grids, about | standings.as_json() | tables.as_json())
