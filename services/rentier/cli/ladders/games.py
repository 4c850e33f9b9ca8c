"""`rentier ladder games` and `output`."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from rentier.cli.directing.session import Session
from rentier.cli.ladders.versions import version_among, versions_of
from rentier.errors import NotFoundError
from rentier.platform.console import say, say_json, say_table
from rentier.records.ids import ladder_of, match_number_of
from rentier.v1 import ladder_pb2 as api
from rentier.v1.ladder_log_pb2 import MATCH_KIND_FINAL, FailureKind, ProgramFailure

_MOST_MATCHES_A_PAGE = 200


async def show(session: Session, id_: str, player: str, failed: bool, top: int) -> None:
    found = await versions_of(session, id_, player)
    lines = [line async for line in _games(session, id_, found.versions, failed, top)]
    if session.as_json:
        say_json({"id": id_, "name": found.name, "games": lines})
    elif lines:
        say_table(["Game", "Submission", "Place", "Against", "Failure"], list(map(_row, lines)))
    else:
        say(f"The program of {found.name} has {'failed in' if failed else 'played'} no game on the ladder.")


async def output(session: Session, id_: str, player: str, game: str, submission: int | None) -> None:
    found = await versions_of(session, id_, player)
    if game:
        outputs = await _output_of_a_game(session, id_, game, found.versions)
    else:
        version = version_among(found, submission or len(found.versions))
        if not version.trial:
            raise NotFoundError(f"Submission {version.submission} has had no trial yet.")
        request = api.GetProgramOutputRequest(ladder_id=id_, match=version.trial, version=version.version)
        outputs = (await session.ask(request)).outputs
    lines = list(output_lines(outputs)) or ["The program has printed nothing."]
    session.tell({"id": id_, "name": found.name, "outputs": outputs_as_json(outputs)}, *lines)


def output_lines(outputs: Sequence[api.ProgramOutput]) -> Iterator[str]:
    """Each line is indented, so that a program's words cannot pass for the command's."""
    for each in outputs:
        if text := each.text.rstrip():
            yield f"Output of {f'game {each.game_id}' if each.game_id else 'the build'}:"
            yield from ("  " + line.removesuffix("\r").expandtabs() for line in text.split("\n"))


def outputs_as_json(outputs: Sequence[api.ProgramOutput]) -> list[dict[str, str | None]]:
    return [{"game": each.game_id or None, "text": each.text} for each in outputs]


async def _games(
    session: Session, id_: str, versions: Sequence[api.Version], failed: bool, top: int
) -> AsyncIterator[dict[str, Any]]:
    """Newest first."""
    if not versions:
        return
    player_id, size = versions[0].player_id, min(top, _MOST_MATCHES_A_PAGE)
    request = api.ListMatchesRequest(ladder_id=id_, player_id=player_id, failures_only=failed, page_size=size)
    async for page in session.pages(request):
        for line in (line for match in page.matches for line in _lines(match, player_id)):
            if line["failures"] or not failed:
                yield line
                if not (top := top - 1):
                    return


def _lines(match: api.PlayedMatch, player_id: str) -> Iterator[dict[str, Any]]:
    names = {each.version: each.name for each in match.players}
    own = next(each for each in match.players if each.player_id == player_id)
    for game in reversed(match.result.games):
        failures = [x for x in match.result.failures if (x.version, x.game_id) == (own.version, game.game_id)]
        yield {
            "game": game.game_id,
            "final": match.match.kind == MATCH_KIND_FINAL,
            "time_ms": match.time_ms,
            "submission": own.submission,
            "place": list(game.ranking).index(own.version) + 1,
            "ranking": [names[version] for version in game.ranking],
            "failures": list(map(_failure, failures)),
        }


def _failure(failure: ProgramFailure) -> dict[str, object]:
    kind = FailureKind.Name(failure.kind).removeprefix("FAILURE_KIND_").lower()
    return {"kind": kind, "seq": failure.seq, "detail": failure.detail}


def _row(line: dict[str, Any]) -> list[str | int]:
    rivals = [name for place, name in enumerate(line["ranking"], 1) if place != line["place"]]
    failures = "; ".join(f"at record {each['seq']} it {each['detail']}" for each in line["failures"])
    return [line["game"], line["submission"], line["place"], ", ".join(rivals), failures]


async def _output_of_a_game(
    session: Session, id_: str, game: str, versions: Sequence[api.Version]
) -> Sequence[api.ProgramOutput]:
    if ladder_of(game) != id_ or (match := match_number_of(game)) >= 2**32:
        raise NotFoundError(f"{game[:80]!r} is not a game of this ladder; `rentier ladder games` lists those.")
    for version in versions:
        request = api.GetProgramOutputRequest(ladder_id=id_, match=match, version=version.version)
        if outputs := [each for each in (await session.ask(request)).outputs if each.game_id == game]:
            return outputs
    raise NotFoundError(f"No output of {game} is kept for this entrant: they did not play in it, or it is too old.")
