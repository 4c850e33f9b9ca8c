"""Fetches a tournament's standings, as JSON and as spreadsheet rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rentier.platform.paging import Ask, every_page
from rentier.reports.results.absences import absences_by_name
from rentier.reports.results.lapses import lapses_by_player, lapses_of
from rentier.reports.results.spreadsheets import Grid
from rentier.v1.archive_service_pb2 import LapseCount
from rentier.v1.tournament_pb2 import Rating
from rentier.v1.tournament_service_pb2 import ListStandingsRequest, ListStandingsResponse, StandingLine, TableLine

Line = dict[str, Any]


@dataclass(frozen=True)
class Standings:
    tie_breaks: list[str]
    final: bool
    lines: list[Line]
    lapses: list[LapseCount]

    def as_json(self) -> dict[str, object]:
        return {"final": self.final, "tie_breaks": self.tie_breaks, "standings": self.lines}

    def grid(self) -> Grid:
        before = ("rank", "name", "bot", "club", "status", "stage", "points")
        after = ("decided_by", "games", "wins", "win_rate", "win_rate_low", "win_rate_high")
        tie_breaks = [f"tie_break_{key}" for key in self.tie_breaks]
        rows = [
            [
                *(x[key] for key in before),
                *x["tie_breaks"].values(),
                *(x[key] for key in after),
                *_mu_and_sigma(x),
                sum(each["count"] for each in x["lapses"]),
            ]
            for x in self.lines
        ]
        return [[*before, *tie_breaks, *after, "rating_mu", "rating_sigma", "lapses"], *rows]


async def standings_of(ask: Ask, tournament: str, tables: Sequence[TableLine], top: int | None = None) -> Standings:
    """`tables` are those of every round."""
    pages: list[ListStandingsResponse] = []
    async for page in every_page(ask, ListStandingsRequest(tournament_id=tournament, page_size=top)):
        pages.append(page)
        if top and sum(len(each.standings) for each in pages) >= top:
            break
    return standings_from(pages, tables, await lapses_of(ask, tournament), top)


def standings_from(
    pages: Sequence[ListStandingsResponse],
    tables: Sequence[TableLine],
    lapses: Sequence[LapseCount],
    top: int | None = None,
) -> Standings:
    chain, final = list(pages[-1].tie_breaks), pages[-1].final
    lines = [_line(each, chain) for page in pages for each in page.standings]
    for above, line in pairwise(lines):
        if (key := line["decided_by"]) in chain:
            line["decided"] = {"value": line["tie_breaks"][key], "above": above["tie_breaks"][key]}
    lines = lines[:top]
    shown = {line["player"] for line in lines}
    lapses = [each for each in lapses if each.player_id in shown]
    by_player, absences = lapses_by_player(lapses), absences_by_name(tables)
    for line in lines:
        line.update(lapses=by_player[line["player"]], absences=absences[line["name"]])
    return Standings(chain, final, lines, lapses)


def _line(line: StandingLine, chain: list[str]) -> Line:
    placed = line.placed
    return {
        "rank": placed.rank,
        "name": line.name,
        "player": placed.player_id,
        "bot": line.bot or None,
        "club": line.club or None,
        "status": placed.status,
        "stage": placed.stage + 1,
        "points": placed.points,
        "tie_breaks": dict.fromkeys(chain) | dict(zip(chain, map(_plain, placed.tie_breaks), strict=False)),
        "decided_by": placed.decided_by or None,
        "decided": None,
        "games": placed.games,
        "wins": placed.wins,
        "win_rate": round(placed.wins / placed.games, 4) if placed.games else None,
        "win_rate_low": round(line.win_rate_low, 4),
        "win_rate_high": round(line.win_rate_high, 4),
        "rating": rating_of(placed.rating) if placed.HasField("rating") else None,
    }


def _plain(value: float) -> float:
    return int(value) if value.is_integer() else value


def rating_of(rating: Rating) -> dict[str, float]:
    figures = {"mu": rating.mu, "sigma": rating.sigma, "ordinal": rating.mu - 3 * rating.sigma}
    return {key: round(figure, 4) for key, figure in figures.items()}


def _mu_and_sigma(line: Line) -> tuple[float | None, float | None]:
    return (line["rating"]["mu"], line["rating"]["sigma"]) if line["rating"] else (None, None)
