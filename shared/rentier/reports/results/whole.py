"""Fetches a tournament's standings and tables together, for the results file."""

from dataclasses import dataclass

from rentier.platform.paging import Ask
from rentier.reports.results.seating import seating_of
from rentier.reports.results.spreadsheets import Grid
from rentier.reports.results.standings import Standings, standings_of
from rentier.v1.tournament_service_pb2 import GetTournamentRequest


@dataclass(frozen=True)
class Results:
    cancel_reason: str
    standings: Standings
    grids: dict[str, Grid]
    as_json: dict[str, object]


async def results_of(ask: Ask, tournament: str) -> Results:
    now = await ask(GetTournamentRequest(tournament_id=tournament))
    tables = await seating_of(ask, tournament, 0)
    standings = await standings_of(ask, tournament, tables.tables)
    about = {"id": tournament, "name": now.name, "format": now.format, "cancel_reason": now.cancel_reason or None}
    grids = {"Standings": standings.grid(), "Tables": tables.grid()}
    return Results(now.cancel_reason, standings, grids, about | standings.as_json() | tables.as_json())
