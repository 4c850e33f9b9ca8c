"""Fetches a tournament's tables and byes, as JSON and as spreadsheet rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from rentier.platform.paging import Ask, every_page
from rentier.reports.results.formulas import Cell
from rentier.reports.results.games import result_json, rulings_in_words
from rentier.reports.results.spreadsheets import Grid
from rentier.v1.tournament_service_pb2 import ByeLine, ListTablesRequest, ListTablesResponse, TableLine


@dataclass(frozen=True)
class Seating:
    tables: Sequence[TableLine]
    byes: Sequence[ByeLine]

    def as_json(self) -> dict[str, object]:
        byes = [{"round": bye.round, "name": bye.name} for bye in self.byes]
        return {"tables": [_table_json(table) for table in self.tables], "byes": byes}

    def grid(self) -> Grid:
        """A row for each player, so that it can be sorted by name for the wall."""
        rows: list[list[Cell]] = [
            [x.round, x.table, seat, name, x.game_id, _place(x, name), _remark(x, name), rulings_in_words(x.result)]
            for x in self.tables
            for seat, name in enumerate(x.seats, 1)
        ]
        rows += [[bye.round, None, None, bye.name, None, None, "bye", ""] for bye in self.byes]
        rows.sort(key=lambda row: row[0] or 0)
        return [["round", "table", "seat", "name", "game", "place", "note", "ruling"], *rows]


async def seating_of(ask: Ask, tournament: str, round_: int) -> Seating:
    wanted = ListTablesRequest(tournament_id=tournament, round=round_)
    return seating_from([page async for page in every_page(ask, wanted)])


def seating_from(pages: Sequence[ListTablesResponse]) -> Seating:
    return Seating([table for page in pages for table in page.tables], pages[-1].byes)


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
        "result": result_json(line.result),
    }


def _place(line: TableLine, name: str) -> int | None:
    return next((place for place, each in enumerate(line.result.ranking, start=1) if each.name == name), None)


def _remark(line: TableLine, name: str) -> str:
    if line.void_reason:
        return f"void: {line.void_reason}"
    if name in line.absent:
        return "scores nothing" if line.ruled else "absent"
    return "ruled" if line.ruled else ""
