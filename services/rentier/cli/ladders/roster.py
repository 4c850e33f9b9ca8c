"""`rentier ladder roster`, `links` and `results`."""

from collections import Counter
from pathlib import Path

from rentier.cli.directing.links import ServerAddress, completed
from rentier.cli.directing.session import Session
from rentier.cli.directing.spreadsheets import require_writable, write
from rentier.cli.ladders.overview import about, state_of, summary_of
from rentier.errors import InputError, NotFoundError
from rentier.platform.console import say, say_json, say_table, warn
from rentier.reports.ladder.results import STATUSES, line_of, results_grids
from rentier.reports.results.formulas import JoinKey
from rentier.text.words import counted, fold
from rentier.v1 import ladder_pb2 as api

_LINK_COLUMNS = ("id", "name", "email", "token", "server", "command", "link")


async def show(session: Session, id_: str) -> None:
    lines = [line_of(each) for each in (await session.ask(api.GetRosterRequest(ladder_id=id_))).entrants]
    if session.as_json:
        say_json({"id": id_, "entrants": lines})
        return
    if not lines:
        say("Nobody has entered yet.")
        return
    lines.sort(key=lambda line: STATUSES.index(line["status"]))
    rows = [[x[key] for key in ("id", "name", "status", "submissions", "problem")] for x in lines]
    say_table(["Id", "Name", "Status", "Submissions", "Problem"], rows)
    say()
    tally = ", ".join(f"{count:,} {status}" for status, count in Counter(x["status"] for x in lines).items())
    say(f"{counted(len(lines), 'entrant')}: {tally}.")


async def links(session: Session, id_: str, output: Path | None, server: ServerAddress) -> None:
    _require_a_file(session, output, "links")
    server = await completed(session, server)
    roster = await session.ask(api.GetRosterRequest(ladder_id=id_, with_tokens=True))
    found = [_link(each, server) for each in roster.entrants if each.token]
    whole = {"id": id_, "links": found}
    if output is None:
        session.tell(whole)
        return
    write(output, {"Links": [_LINK_COLUMNS, *([x[key] for key in _LINK_COLUMNS] for x in found)]}, whole, 0o600)
    sentence = f"Wrote {counted(len(found), 'link')} to {output}. Whoever has a link can submit as that entrant."
    session.tell({"id": id_, "file": str(output), "count": len(found)}, sentence)


async def results(session: Session, id_: str, output: Path | None) -> None:
    _require_a_file(session, output, "results")
    ladder = await summary_of(session.ask, id_)
    roster = await session.ask(api.GetRosterRequest(ladder_id=id_))
    if not (final := ladder.phase == api.LADDER_PHASE_FINISHED):
        warn(f"These are only the results so far. {ladder.name}: {state_of(ladder)}.")
    whole = {"id": id_, "phase": about(ladder)["phase"], "entrants": [line_of(each) for each in roster.entrants]}
    if output is None:
        session.tell(whole)
        return
    write(output, results_grids(roster), whole)
    sentence = f"Wrote the results of {counted(len(roster.entrants), 'entrant')} to {output}."
    session.tell({"id": id_, "file": str(output), "final": final}, sentence)


async def player_id_of(session: Session, id_: str, player: str) -> str:
    """For a director. `player` is a name, the roster's id, or an id in the ladder, which count in that order."""
    entrants = (await session.ask(api.GetRosterRequest(ladder_id=id_))).entrants
    ids = {each.player_id: each.player_id for each in entrants}
    ids |= {fold(each.row.roster_id): each.player_id for each in entrants if each.row.roster_id}
    ids |= {fold(each.row.name): each.player_id for each in entrants}
    if fold(player) in ids:
        return str(ids[fold(player)])
    raise NotFoundError(f"The ladder has no entrant {player[:100]!r}; `rentier ladder roster {id_}` lists them.")


def _require_a_file(session: Session, output: Path | None, what: str) -> None:
    if output:
        require_writable(output, session.where)
    elif not session.as_json:
        raise InputError(f"Name a file for the {what} with -o, such as {what}.xlsx or {what}.csv.")


def _link(entrant: api.RosterEntrant, server: ServerAddress) -> dict[str, str]:
    return {
        "player": entrant.player_id,
        "id": JoinKey(entrant.row.roster_id),
        "name": entrant.row.name,
        "email": entrant.row.email,
        "token": entrant.token,
        "server": server.address,
        "command": f"rentier submit my_bot.py {server.options(entrant.token)}",
        "link": server.link(entrant.token),
    }
