"""`rentier tournament standings` and `ratings`."""

from itertools import pairwise
from typing import Any

from rentier.cli.directing.session import Session
from rentier.platform.console import say, say_json, say_table
from rentier.reports.results.absences import absences_in_words
from rentier.reports.results.lapses import lapses_in_words
from rentier.reports.results.seating import seating_of
from rentier.reports.results.standings import Line, Standings, rating_of, standings_of
from rentier.v1.tournament_service_pb2 import ListRatingsRequest


async def show(session: Session, tournament: str, top: int | None) -> None:
    tables = (await seating_of(session.ask, tournament, 0)).tables
    standings = await standings_of(session.ask, tournament, tables, top)
    if session.as_json:
        say_json({"id": tournament, **standings.as_json()})
    elif not standings.lines:
        say("Nobody has entered yet.")
    else:
        _say_standings(standings)
        absences = absences_in_words(tables, {line["name"] for line in standings.lines})
        for sentence in (*absences, *lapses_in_words(standings.lapses)):
            say(sentence)


async def ratings(session: Session, top: int | None) -> None:
    lines: list[Line] = []
    async for page in session.pages(ListRatingsRequest(page_size=top)):
        for each in page.ratings:
            lines.append({"rank": len(lines) + 1, "name": each.name, **rating_of(each.rating)})
            lines[-1]["tournament"] = each.tournament_id
        if top and len(lines) >= top:
            break
    if session.as_json:
        say_json({"ratings": lines[:top]})
    elif not lines:
        say("Nobody has a rating until a rated tournament is over.")
    else:
        rows = [[x[key] for key in ("rank", "name", "ordinal", "mu", "sigma", "tournament")] for x in lines[:top]]
        say_table(["Rank", "Name", "Mu − 3 sigma", "Mu", "Sigma", "Last tournament"], rows)


def _say_standings(standings: Standings) -> None:
    lines, staged = standings.lines, any(x["stage"] > 1 for x in standings.lines)
    columns: dict[str, list[Any]] = {
        "#": [x["rank"] for x in lines],
        "Name": [x["name"] + f" ({x['status']})" * (x["status"] not in ("", "in", "eliminated")) for x in lines],
        "Stage": [x["stage"] if staged else "" for x in lines],
        "Points": [x["points"] for x in lines],
        **{
            f"Tie-break: {key.replace('_', ' ')}": _same_format([x["tie_breaks"][key] for x in lines])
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


def _same_format(values: list[Any]) -> list[Any]:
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
