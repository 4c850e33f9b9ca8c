"""`rentier ladder list`, `show` and `standings`."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.json_format import MessageToDict

from rentier.cli.directing.session import Session
from rentier.cli.directing.times import in_words
from rentier.errors import NotFoundError
from rentier.platform.console import say, say_json, say_table, warn
from rentier.platform.paging import Ask
from rentier.server.data_folder import DataFolder
from rentier.text.words import counted, listed
from rentier.v1 import ladder_pb2 as api


async def summary_of(ask: Ask, id_: str) -> api.Ladder:
    """Unlike GetLadder, this needs no server on a data folder."""
    found: api.ListLaddersResponse = await ask(api.ListLaddersRequest(ladder_id=id_))
    if not (id_ and found.ladders):
        raise NotFoundError(f"There is no ladder {id_[:80]!r}.")
    return found.ladders[0]


def is_over(ladder: api.Ladder) -> bool:
    return ladder.phase in (api.LADDER_PHASE_FINISHED, api.LADDER_PHASE_CALLED_OFF)


def warn_if_no_server(session: Session) -> None:
    if session.has_own_server:
        serve = f"rentier serve {DataFolder(session.where.data).option}".rstrip()
        warn(f"No server is running, and a ladder plays only while one is: {serve}")


async def ladders(session: Session) -> None:
    found = (await session.ask(api.ListLaddersRequest())).ladders
    if session.as_json:
        say_json({"ladders": [about(each) for each in found]})
    elif found:
        rows = [[x.ladder_id, x.name, x.entrants, x.playing, x.games, state_of(x)] for x in found]
        say_table(["Id", "Name", "Entrants", "Playing", "Games", "State"], rows)
    else:
        say("There is no ladder yet; `rentier ladder create` makes one.")


async def show(session: Session, id_: str) -> None:
    found = await session.ask(api.GetLadderRequest(ladder_id=id_))
    ladder, terms = found.ladder, found.terms
    problem = "" if is_over(ladder) or session.has_own_server else found.runner_problem
    more = {
        "rules": terms.rules,
        "edition": terms.edition.name,
        "max_rounds": terms.options.max_rounds,
        "clock": {key: getattr(terms.clock, key) for key in ("decision_ms", "bank_ms", "no_show_ms")},
        "code": found.code or None,
        "runner_problem": problem or None,
    }
    session.tell(about(ladder) | more, *_description(found), *filter(None, [problem]))
    if not is_over(ladder):
        warn_if_no_server(session)


async def standings(session: Session, id_: str, before_final: bool, top: int | None) -> None:
    ladder = await summary_of(session.ask, id_)
    found = await session.ask(api.GetLadderStandingsRequest(ladder_id=id_, before_final=before_final))
    lines = [_line(each) for each in found.standings[:top]]
    if session.as_json:
        say_json({"id": id_, "phase": about(ladder)["phase"], "of_final": found.of_final, "standings": lines})
        return
    say(f"{'The final of ' * found.of_final}{ladder.name}: {state_of(ladder)}.")
    if lines:
        say()
        say_table(["#", "Name", "Submission", "Rating", "95% interval", "Games", "Wins"], list(map(_row, lines)))
        say()
        say("Where two intervals overlap, the order may be luck.")


def about(ladder: api.Ladder) -> dict[str, Any]:
    settings = MessageToDict(ladder.settings, preserving_proto_field_name=True)
    settings["deadline_ms"] = ladder.settings.deadline_ms or None
    same = ("name", "private", "paused", "entrants", "playing", "games", "final_tables", "final_tables_done")
    return {
        "id": ladder.ladder_id,
        "phase": api.LadderPhase.Name(ladder.phase).removeprefix("LADDER_PHASE_").lower(),
        **{key: getattr(ladder, key) for key in same},
        "cancel_reason": ladder.cancel_reason or None,
        "created_ms": ladder.created_ms,
        "house_bots": list(ladder.house_bots),
        **settings,
    }


def state_of(ladder: api.Ladder) -> str:
    deadline_ms = ladder.settings.deadline_ms
    words = {
        api.LADDER_PHASE_OPEN: f"open until {in_words(deadline_ms)}" if deadline_ms else "open, with no deadline",
        api.LADDER_PHASE_CLOSING: "closed, and about to play its final",
        api.LADDER_PHASE_FINAL: f"{ladder.final_tables_done:,} of {ladder.final_tables:,} final matches played",
        api.LADDER_PHASE_FINISHED: "over",
    }.get(ladder.phase, f"called off ({ladder.cancel_reason})")
    return words + ", paused" * (ladder.paused and not is_over(ladder))


def rating_of(rating: float | None, low: float, high: float) -> dict[str, float | None]:
    figures = {"rating": rating, "low": low, "high": high}
    return {key: None if rating is None or figure is None else round(figure, 1) for key, figure in figures.items()}


def rating_cells(line: dict[str, Any]) -> list[str | int]:
    if line["rating"] is None:
        return ["", ""]
    return [round(line["rating"]), f"{line['low']:.0f} to {line['high']:.0f}"]


def _description(found: api.GetLadderResponse) -> Iterator[str]:
    ladder, terms, settings = found.ladder, found.terms, found.ladder.settings
    limits, clock = settings.limits, terms.clock
    yield f"{ladder.name} ({ladder.ladder_id}): {state_of(ladder)}."
    yield f"Entrants: {ladder.entrants:,}, of whom {ladder.playing:,} with a bot that plays. Games: {ladder.games:,}."
    yield (
        f"Rules: {terms.rules}, edition {terms.edition.name}, tables of {settings.table_size}, "
        f"at most {counted(terms.options.max_rounds, 'round')}."
    )
    yield f"Clock: {clock.decision_ms / 1000:g} s for a decision, and a time bank of {clock.bank_ms / 1000:g} s."
    yield f"Limits: {limits.memory_mb:,} MB, {limits.cpu_s:,} CPU-seconds for a game, {limits.build_s:,} for a build."
    yield f"Quota: {counted(settings.submissions_per_day, 'submission')} in 24 hours."
    yield f"House bots: {listed(ladder.house_bots)}."
    yield f"Cores: {settings.cores:,}. Final: {counted(settings.final_rounds, 'round')}."
    if found.code and settings.open_to_code and not is_over(ladder):
        yield f"Code: {found.code}"


def _line(standing: api.LadderStanding) -> dict[str, Any]:
    return {
        "rank": standing.rank,
        "name": standing.name,
        "player": standing.player_id,
        "house": standing.house,
        "submission": standing.submission or None,
        **rating_of(standing.rating if standing.HasField("rating") else None, standing.low, standing.high),
        "games": standing.games,
        "wins": standing.wins,
    }


def _row(line: dict[str, Any]) -> list[str | int]:
    submission = "house bot" if line["house"] else line["submission"]
    return [line["rank"], line["name"], submission, *rating_cells(line), line["games"], line["wins"]]
