"""Turns a ladder's roster into its results: one row for each entrant, with the id that the roster has for them."""

from typing import Any

from rentier.reports.results.formulas import JoinKey
from rentier.reports.results.spreadsheets import Grid, render
from rentier.v1 import ladder_pb2 as api

Line = dict[str, Any]

NOT_SUBMITTED, IN_TRIAL, FAILED, FAILING, PLAYING, DISQUALIFIED = STATUSES = (
    "not submitted",
    "in trial",
    "failed",
    "failing",
    "playing",
    "disqualified",
)
# A program that fails in fewer of its games is not called failing.
_FAILING_SHARE = 0.1
_FIGURES = ("rank", "rating", "low", "high", "games", "wins")
_COLUMNS = (
    *("id", "name", "email", "status"),
    *(f"{stage}_{figure}" for stage in ("final", "ladder") for figure in _FIGURES),
    *("submissions", "chosen_submission", "failed_games", "problem", "code_hash", "player"),
)


def results_file(ending: str, roster: api.GetRosterResponse) -> bytes:
    """`ending` is .csv, .xlsx or .json."""
    return render(ending, results_grids(roster), {"entrants": [line_of(each) for each in roster.entrants]})


def results_grids(roster: api.GetRosterResponse) -> dict[str, Grid]:
    """In the roster's order, so that a column can be pasted beside it."""
    lines = [line_of(each) | {"id": JoinKey(each.row.roster_id)} for each in roster.entrants]
    return {"Results": [_COLUMNS, *([line[key] for key in _COLUMNS] for line in lines)]}


def line_of(entrant: api.RosterEntrant) -> Line:
    row, chosen = entrant.row, entrant.chosen
    return {
        "id": row.roster_id,
        "name": row.name,
        "email": row.email,
        "status": status_of(entrant),
        **_figures("final", entrant.final),
        **_figures("ladder", entrant.ladder),
        "submissions": entrant.latest.submission,
        "chosen_submission": chosen.submission or None,
        "failed_games": chosen.failed_games if chosen.version else None,
        "problem": problem_of(entrant),
        "code_hash": chosen.code_hash.hex(),
        "player": entrant.player_id,
    }


def status_of(entrant: api.RosterEntrant) -> str:
    """One of `STATUSES`. `FAILED` has nothing that plays, and `FAILING` has a program that plays and often fails."""
    latest, chosen = entrant.latest, entrant.chosen
    if entrant.disqualified:
        return DISQUALIFIED
    if not latest.version:
        return NOT_SUBMITTED
    if not chosen.version:
        return IN_TRIAL if latest.state == api.VERSION_STATE_PENDING else FAILED
    return FAILING if chosen.failed_games > _FAILING_SHARE * _games(entrant) else PLAYING


def problem_of(entrant: api.RosterEntrant) -> str:
    """Sentences on a latest submission that failed its trial, and on the failures of the one that plays."""
    latest, chosen, sentences = entrant.latest, entrant.chosen, []
    if latest.state == api.VERSION_STATE_FAILED:
        sentences.append(f"Submission {latest.submission} failed its trial. {latest.reason}")
    if chosen.failed_games:
        sentences.append(
            f"Submission {chosen.submission} failed in {chosen.failed_games:,} of {_games(entrant):,} games. "
            f"In the last of those it {chosen.last_failure.detail}."
        )
    return " ".join(sentences)


def _games(entrant: api.RosterEntrant) -> int:
    return entrant.chosen.games + entrant.final.games


def _figures(stage: str, standing: api.LadderStanding) -> Line:
    """An entrant without a rating has no rank either."""
    figures: Line = dict.fromkeys(_FIGURES)
    if standing.version:
        figures |= {"games": standing.games, "wins": standing.wins}
    if standing.HasField("rating"):
        figures |= {"rank": standing.rank} | {key: round(getattr(standing, key)) for key in ("rating", "low", "high")}
    return {f"{stage}_{key}": figure for key, figure in figures.items()}
