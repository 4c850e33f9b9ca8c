"""`rentier tournament seating` and `results`."""

from pathlib import Path

from rentier.cli.directing.session import Session
from rentier.cli.directing.spreadsheets import require_writable, write
from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table, warn
from rentier.reports.results.games import rulings_in_words
from rentier.reports.results.seating import seating_of
from rentier.reports.results.whole import results_of
from rentier.text.words import counted, listed
from rentier.v1.tournament_service_pb2 import GetTournamentRequest, TableLine


async def seating(session: Session, tournament: str, round_: int | None, output: Path | None) -> None:
    if output:
        require_writable(output, session.where)
    latest = (await session.ask(GetTournamentRequest(tournament_id=tournament))).round
    if not 0 < (round_ := round_ or latest) <= latest:
        raise InputError(f"Round {round_ or 1} has not been seated.")
    found = await seating_of(session.ask, tournament, round_)
    whole = {"id": tournament, "round": round_, **found.as_json()}
    if output:
        write(output, {f"Round {round_}": found.grid()}, whole)
        session.tell({"id": tournament, "round": round_, "file": str(output)}, f"Wrote round {round_} to {output}.")
    elif session.as_json:
        say_json(whole)
    else:
        rows: list[list[str | int]] = [[x.table, x.game_id, ", ".join(x.seats), _result(x)] for x in found.tables]
        say_table(["Table", "Game", "In seat order", "Result"], rows)
        say()
        byes = f", and a bye for {listed([bye.name for bye in found.byes])}" if found.byes else ""
        say(f"Round {round_} has {counted(len({x.table for x in found.tables}), 'table')}{byes}.")


async def results(session: Session, tournament: str, output: Path | None) -> None:
    if output:
        require_writable(output, session.where)
    elif not session.as_json:
        raise InputError("Name a file for the results with -o, such as results.xlsx, results.csv or results.json.")
    found = await results_of(session.ask, tournament)
    standings = found.standings
    if found.cancel_reason or not standings.final:
        state = "was called off" if found.cancel_reason else "is not over"
        warn(f"Tournament {tournament} {state}; these are its results so far.")
    if output is None:
        session.tell(found.as_json)
        return
    write(output, found.grids, found.as_json)
    sentence = f"Wrote the results of {counted(len(standings.lines), 'entrant')} to {output}."
    session.tell({"id": tournament, "file": str(output), "final": standings.final}, sentence)


def _result(line: TableLine) -> str:
    result, nothing = line.result, "scores nothing" if line.ruled else "absent"
    if result.state == "ranked":
        names = [*(each.name for each in result.ranking), *(f"{each.name} ({nothing})" for each in result.unplaced)]
        outcome = ", ".join(names)
    elif result.state == "void":
        outcome = "void" if line.ruled else f"void: {line.void_reason}"
    else:
        outcome = "no result" if result.state == "called_off" else "waiting" if line.waiting else "in play"
    return "; ".join(filter(None, (outcome, rulings_in_words(result))))
