"""`rentier ladder versions`, `choose` and `code`."""

from pathlib import Path
from typing import Any

from rentier.cli.directing.session import Session
from rentier.cli.directing.times import in_words
from rentier.cli.ladders.overview import rating_cells, rating_of
from rentier.cli.ladders.roster import player_id_of
from rentier.domain.ladder.ratings import interval_of
from rentier.errors import InputError, NotFoundError
from rentier.files import write_whole
from rentier.platform.console import say, say_json, say_table
from rentier.text.words import counted
from rentier.v1 import ladder_pb2 as api
from rentier.v1.ladder_log_pb2 import LadderAct


async def versions_of(session: Session, id_: str, player: str) -> api.ListVersionsResponse:
    """Newest first. Without `player`, the caller's own."""
    if not (player or session.player_id):
        raise InputError("Name the entrant with --player, or give an entrant's own token or code.")
    player_id = await player_id_of(session, id_, player) if player else session.player_id
    found: api.ListVersionsResponse = await session.ask(api.ListVersionsRequest(ladder_id=id_, player_id=player_id))
    return found


def version_among(found: api.ListVersionsResponse, submission: int | None) -> api.Version:
    """By default the one that plays, or else the latest."""
    if not found.versions:
        raise NotFoundError(f"{found.name} has submitted nothing.")
    if submission is None:
        return next((each for each in found.versions if each.chosen), found.versions[0])
    if submission > len(found.versions):
        raise NotFoundError(f"{found.name} has {counted(len(found.versions), 'submission')}, so none is {submission}.")
    return found.versions[-submission]


async def show(session: Session, id_: str, player: str) -> None:
    found = await versions_of(session, id_, player)
    lines = [_line(each) for each in reversed(found.versions)]
    if session.as_json:
        say_json({"id": id_, "name": found.name, "submissions_left": found.submissions_left, "versions": lines})
        return
    if lines:
        headings = ["Submission", "Sent", "State", "Rating", "95% interval", "Games", "Wins", "Failed games"]
        say_table(headings, list(map(_row, lines)))
        say()
    for line in (each for each in lines if each["reason"]):
        say(f"Submission {line['submission']}: {line['reason']}")
    say(f"{found.name} has made {counted(len(lines), 'submission')}. The quota allows {found.submissions_left:,} more.")


async def choose(session: Session, id_: str, player: str, submission: int) -> None:
    found = await versions_of(session, id_, player)
    act = LadderAct(choose=version_among(found, submission).version)
    await session.ask(api.DirectLadderRequest(ladder_id=id_, act=act))
    sentence = f"Submission {submission} plays for {found.name}, until a later one passes its trial."
    session.tell({"id": id_, "name": found.name, "submission": submission}, sentence)


async def save_code(session: Session, id_: str, player: str, submission: int | None, output: Path) -> None:
    if output.suffix.casefold() != ".zip":
        raise InputError(f"The code is a zip archive, so give {output} the ending .zip.")
    found = await versions_of(session, id_, player)
    version = version_among(found, submission)
    parts = [await session.ask(api.ReadCodeRequest(ladder_id=id_, version=version.version))]
    for part in range(1, parts[0].parts):
        parts.append(await session.ask(api.ReadCodeRequest(ladder_id=id_, version=version.version, part=part)))
    write_whole(output, (each.content for each in parts))
    about = {"id": id_, "file": str(output), "submission": version.submission, "code_hash": version.code_hash.hex()}
    session.tell(about, f"Wrote submission {version.submission} of {found.name} to {output}.")


def _line(version: api.Version) -> dict[str, Any]:
    return {
        "submission": version.submission,
        "version": version.version,
        "submitted_ms": version.submitted_ms,
        "state": api.VersionState.Name(version.state).removeprefix("VERSION_STATE_").lower(),
        "reason": version.reason or None,
        "chosen": version.chosen,
        **rating_of(version.rating.rating if version.HasField("rating") else None, *interval_of(version.rating)),
        "games": version.games,
        "wins": version.wins,
        "failed_games": version.failed_games,
        "code_hash": version.code_hash.hex(),
    }


def _row(line: dict[str, Any]) -> list[str | int]:
    state = "playing" if line["chosen"] else {"pending": "in trial", "accepted": "passed"}.get(line["state"], "failed")
    counts = (line[key] for key in ("games", "wins", "failed_games"))
    return [line["submission"], in_words(line["submitted_ms"]), state, *rating_cells(line), *counts]
