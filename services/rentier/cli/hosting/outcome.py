"""Reads a finished tournament's results, and gives them as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass

from rentier.platform.paging import every_page
from rentier.platform.retry import with_retries
from rentier.reports.results.absences import absences_by_name
from rentier.reports.results.games import result_json
from rentier.reports.results.lapses import lapses_by_player, lapses_of
from rentier.reports.results.seating import seating_of
from rentier.server.service_registry import ServiceSet
from rentier.v1 import tournament_service_pb2 as api
from rentier.v1.archive_service_pb2 import LapseCount


@dataclass
class Outcome:
    id: str
    cancel_reason: str
    tie_breaks: Sequence[str] = ()
    standings: Sequence[api.StandingLine] = ()
    tables: Sequence[api.TableLine] = ()
    byes: Sequence[api.ByeLine] = ()
    lapses: Sequence[LapseCount] = ()


async def outcome_of(services: ServiceSet, over: api.GetTournamentResponse) -> Outcome:
    id_, tournaments = over.tournament_id, services.tournament
    request = api.ListStandingsRequest(tournament_id=id_)
    pages = [page async for page in every_page(with_retries(tournaments.list_standings), request)]
    standings = [line for page in pages for line in page.standings]
    seating = await seating_of(with_retries(tournaments.list_tables), id_, 0)
    lapses = await lapses_of(with_retries(services.archive.list_lapses), id_)
    return Outcome(id_, over.cancel_reason, [*pages[-1].tie_breaks], standings, seating.tables, seating.byes, lapses)


def in_json(outcome: Outcome) -> dict[str, object]:
    lapses, absences = lapses_by_player(outcome.lapses), absences_by_name(outcome.tables)
    return {
        "id": outcome.id,
        "standings": [
            _standing(line, outcome.tie_breaks)
            | {"lapses": lapses[line.placed.player_id], "absences": absences[line.name]}
            for line in outcome.standings
        ],
        "tables": [_table(line) for line in outcome.tables],
        "byes": [{"round": line.round, "name": line.name} for line in outcome.byes],
        "tie_breaks": list(outcome.tie_breaks),
        "cancelled": outcome.cancel_reason or None,
    }


def _standing(line: api.StandingLine, tie_breaks: Sequence[str]) -> dict[str, object]:
    placed = line.placed
    return {
        "rank": placed.rank,
        "name": line.name,
        "points": placed.points,
        "bot": line.bot or None,
        "wins": placed.wins,
        "opposition": placed.opposition / 100,
        "worth": placed.worth,
        "games": placed.games,
        "club": line.club or None,
        "status": placed.status or None,
        "decided_by": placed.decided_by or None,
        "tie_breaks": dict(zip(tie_breaks, placed.tie_breaks, strict=False)),
        "rating": {"mu": placed.rating.mu, "sigma": placed.rating.sigma} if placed.HasField("rating") else None,
        "win_rate": placed.wins / placed.games if placed.games else None,
        "win_rate_low": line.win_rate_low if placed.games else None,
        "win_rate_high": line.win_rate_high if placed.games else None,
    }


def _table(line: api.TableLine) -> dict[str, object]:
    return {
        "round": line.round,
        "game": line.game_id,
        "seats": list(line.seats),
        "ranking": list(line.ranking),
        "table": line.table,
        "rotation": line.rotation or None,
        "absent": list(line.absent),
        "result": result_json(line.result),
    }
