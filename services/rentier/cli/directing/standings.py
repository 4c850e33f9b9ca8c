"""`rentier tournament standings` and `ratings`."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rentier.cli.directing.desk import Desk
from rentier.cli.directing.spreadsheets import Grid
from rentier.cli.terminal import say, say_json, say_table
from rentier.v1.tournament_pb2 import Rating
from rentier.v1.tournament_service_pb2 import ListRatingsRequest, ListStandingsRequest, StandingLine

Line = dict[str, Any]


@dataclass(frozen=True)
class Standings:
    tie_breaks: list[str]
    final: bool
    lines: list[Line]

    def as_json(self) -> dict[str, object]:
        return {"final": self.final, "tie_breaks": self.tie_breaks, "standings": self.lines}

    def grid(self) -> Grid:
        before = ("rank", "name", "bot", "club", "status", "stage", "points")
        rest = ("decided_by", "games", "wins", "win_rate", "win_rate_low", "win_rate_high")
        after = [key for key in rest if key not in self.tie_breaks]
        rows = [
            [*(x[key] for key in before), *x["tie_breaks"].values(), *(x[key] for key in after), *_mu_and_sigma(x)]
            for x in self.lines
        ]
        return [[*before, *self.tie_breaks, *after, "rating_mu", "rating_sigma"], *rows]


async def standings_of(desk: Desk, tournament: str, top: int | None = None) -> Standings:
    lines: list[Line] = []
    async for page in desk.pages(ListStandingsRequest(tournament_id=tournament, page_size=top)):
        chain, final = list(page.tie_breaks), page.final
        lines += [_line(each, chain) for each in page.standings]
        if top and len(lines) >= top:
            break
    for above, line in pairwise(lines):
        if (key := line["decided_by"]) in chain:
            line["decided"] = {"value": line["tie_breaks"][key], "above": above["tie_breaks"][key]}
    return Standings(chain, final, lines[:top])


async def show(desk: Desk, tournament: str, top: int | None) -> None:
    standings = await standings_of(desk, tournament, top)
    if desk.as_json:
        say_json({"id": tournament, **standings.as_json()})
    elif not standings.lines:
        say("Nobody has entered yet.")
    else:
        _say_standings(standings)


async def ratings(desk: Desk, top: int | None) -> None:
    lines: list[Line] = []
    async for page in desk.pages(ListRatingsRequest(page_size=top)):
        for each in page.ratings:
            lines.append({"rank": len(lines) + 1, "name": each.name, **_rating(each.rating)})
            lines[-1]["tournament"] = each.tournament_id
        if top and len(lines) >= top:
            break
    if desk.as_json:
        say_json({"ratings": lines[:top]})
    elif not lines:
        say("Nobody has a rating until a rated tournament is over.")
    else:
        rows = [[x[key] for key in ("rank", "name", "ordinal", "mu", "sigma", "tournament")] for x in lines[:top]]
        say_table(["Rank", "Name", "Mu − 3 sigma", "Mu", "Sigma", "Last tournament"], rows)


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
        "rating": _rating(placed.rating) if placed.HasField("rating") else None,
    }


def _plain(value: float) -> float:
    return int(value) if value.is_integer() else value


def _rating(rating: Rating) -> dict[str, float]:
    figures = {"mu": rating.mu, "sigma": rating.sigma, "ordinal": rating.mu - 3 * rating.sigma}
    return {key: round(figure, 4) for key, figure in figures.items()}


def _mu_and_sigma(line: Line) -> tuple[float | None, float | None]:
    return (line["rating"]["mu"], line["rating"]["sigma"]) if line["rating"] else (None, None)


def _say_standings(standings: Standings) -> None:
    lines, staged = standings.lines, any(x["stage"] > 1 for x in standings.lines)
    columns: dict[str, list[Any]] = {
        "#": [x["rank"] for x in lines],
        "Name": [x["name"] + f" ({x['status']})" * (x["status"] not in ("", "in", "eliminated")) for x in lines],
        "Stage": [x["stage"] if staged else "" for x in lines],
        "Points": [x["points"] for x in lines],
        **{
            key.replace("_", " ").capitalize(): _alike([x["tie_breaks"][key] for x in lines])
            for key in standings.tie_breaks
        },
        "Rating": [round(x["rating"]["mu"], 2) if x["rating"] else "" for x in lines],
        "Win rate": [_win_rate(x) for x in lines],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cell != "" for cell in cells)}
    say_table(list(filled), list(zip(*filled.values(), strict=True)))
    say()
    chain = ", then ".join(standings.tie_breaks)
    say(f"{'Final standings' if standings.final else 'Standings so far'}. Equal points are separated by {chain}.")
    for above, line in pairwise(lines):
        if tie := _tie(line):
            say(f"  {line['name']} is below {above['name']} on {tie}.")
    if "Win rate" in filled:
        say("After each win rate is its 95% confidence interval.")


def _alike(values: list[Any]) -> list[Any]:
    """A column has decimals throughout, or not at all."""
    kind = float if any(isinstance(value, float) for value in values) else int
    return ["" if value is None else kind(value) for value in values]


def _tie(line: Line) -> str:
    if not (decided := line["decided"]) or decided["value"] is None:
        return ""
    value, above = decided["value"], decided["above"]
    digits = next((n for n in range(2, 12) if round(value, n) != round(above, n)), 2)
    return f"{line['decided_by']}: {round(value, digits)} to {round(above, digits)}"


def _win_rate(line: Line) -> str:
    if line["win_rate"] is None:
        return ""
    return f"{line['win_rate']:.0%} ({100 * line['win_rate_low']:.0f}–{100 * line['win_rate_high']:.0f})"
