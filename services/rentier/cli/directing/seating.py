"""`rentier tournament seating` and `results`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.cli.directing.desk import Desk
from rentier.cli.directing.formulas import Cell
from rentier.cli.directing.spreadsheets import Grid, require_writable, write
from rentier.cli.directing.standings import standings_of
from rentier.cli.terminal import say, say_json, say_table, warn
from rentier.errors import InputError
from rentier.story import counted, listed
from rentier.v1.tournament_service_pb2 import ByeLine, GetTournamentRequest, ListTablesRequest, TableLine


@dataclass(frozen=True)
class _Seating:
    tables: Sequence[TableLine]
    byes: Sequence[ByeLine]

    def as_json(self) -> dict[str, object]:
        byes = [{"round": bye.round, "name": bye.name} for bye in self.byes]
        return {"tables": [_table_json(table) for table in self.tables], "byes": byes}

    def grid(self) -> Grid:
        """A row for each player, so that it can be sorted by name for the wall."""
        rows: list[list[Cell]] = [
            [x.round, x.table, seat, name, x.game_id, _place(x, name), _remark(x, name)]
            for x in self.tables
            for seat, name in enumerate(x.seats, 1)
        ]
        rows += [[bye.round, None, None, bye.name, None, None, "bye"] for bye in self.byes]
        rows.sort(key=lambda row: row[0] or 0)
        return [["round", "table", "seat", "name", "game", "place", "note"], *rows]


async def seating(desk: Desk, tournament: str, round_: int | None, output: Path | None) -> None:
    if output:
        require_writable(output, desk.where)
    latest = (await desk.ask(GetTournamentRequest(tournament_id=tournament))).round
    if not 0 < (round_ := round_ or latest) <= latest:
        raise InputError(f"Round {round_ or 1} has not been seated.")
    found = await _seating_of(desk, tournament, round_)
    whole = {"id": tournament, "round": round_, **found.as_json()}
    if output:
        write(output, {f"Round {round_}": found.grid()}, whole)
        desk.tell({"id": tournament, "round": round_, "file": str(output)}, f"Wrote round {round_} to {output}.")
    elif desk.as_json:
        say_json(whole)
    else:
        rows: list[list[str | int]] = [[x.table, x.game_id, ", ".join(x.seats), _result(x)] for x in found.tables]
        say_table(["Table", "Game", "In seat order", "Result"], rows)
        say()
        byes = f", and a bye for {listed([bye.name for bye in found.byes])}" if found.byes else ""
        say(f"Round {round_} has {counted(len({x.table for x in found.tables}), 'table')}{byes}.")


async def results(desk: Desk, tournament: str, output: Path | None) -> None:
    if output:
        require_writable(output, desk.where)
    elif not desk.as_json:
        raise InputError("Name a file for the results with -o, such as results.xlsx, results.csv or results.json.")
    now = await desk.ask(GetTournamentRequest(tournament_id=tournament))
    standings, found = await standings_of(desk, tournament), await _seating_of(desk, tournament, 0)
    if now.cancel_reason or not standings.final:
        state = "was called off" if now.cancel_reason else "is not over"
        warn(f"Tournament {tournament} {state}; these are its results so far.")
    about = {"id": tournament, "name": now.name, "format": now.format, "cancel_reason": now.cancel_reason or None}
    whole = about | standings.as_json() | found.as_json()
    if output is None:
        desk.tell(whole)
        return
    write(output, {"Standings": standings.grid(), "Tables": found.grid()}, whole)
    sentence = f"Wrote the results of {counted(len(standings.lines), 'entrant')} to {output}."
    desk.tell({"id": tournament, "file": str(output), "final": standings.final}, sentence)


async def _seating_of(desk: Desk, tournament: str, round_: int) -> _Seating:
    pages = [page async for page in desk.pages(ListTablesRequest(tournament_id=tournament, round=round_))]
    return _Seating([table for page in pages for table in page.tables], pages[-1].byes)


def _table_json(line: TableLine) -> dict[str, object]:
    return {
        "round": line.round,
        "table": line.table,
        "game": line.game_id,
        "seats": list(line.seats),
        "ranking": list(line.ranking),
        "absent": list(line.absent),
        "void_reason": line.void_reason or None,
        "ruled": line.ruled,
        "attempt": line.attempt,
        "rotation": line.rotation or None,
    }


def _place(line: TableLine, name: str) -> int | None:
    return list(line.ranking).index(name) + 1 if name in line.ranking and name not in line.absent else None


def _remark(line: TableLine, name: str) -> str:
    if line.void_reason:
        return f"void: {line.void_reason}"
    return "absent" if name in line.absent else "ruled" if line.ruled else ""


def _result(line: TableLine) -> str:
    if line.void_reason:
        return f"void: {line.void_reason}"
    names = [name + " (absent)" * (name in line.absent) for name in line.ranking]
    return "ruled: " * line.ruled + ", ".join(names) if names else "in play"
