"""`rentier events`: writes game events as rows of JSON Lines, CSV or Parquet, or else decisions as Parquet."""

import csv
import io
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from rentier.audit.game import first_record
from rentier.cli.auditing.coverage import Coverage
from rentier.cli.auditing.output import STANDARD_OUTPUT, check_output, format_for, require_parquet, write_out
from rentier.cli.auditing.targets import each_game
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError
from rentier.platform.console import say_json, warn
from rentier.records.chain import naming_damage
from rentier.records.codec import EVENTS
from rentier.records.event_rows import COLUMNS, rows_of
from rentier.records.replay import read_records
from rentier.reports.results.formulas import guarded
from rentier.text.words import counted
from rentier.v1.game_pb2 import GameRecord

_Logs = Iterable[list[bytes]]
_Rows = Iterable[dict[str, Any]]
_guarded = lru_cache(maxsize=1024, typed=True)(guarded)  # with it a record's rows take 19 µs, and without it 25


@dataclass(frozen=True)
class Extract:
    everything: bool
    kinds: Sequence[str]
    output: Path
    format: str  # empty to go by the file's ending
    decisions: bool = False


def run(targets: Sequence[str], options: Extract, access: DirectorAccess) -> None:
    output, totals, coverage = options.output, Counter[str](), Coverage()
    check_output(output, targets, access)
    logs = each_game(targets, options.everything, access, coverage)
    format_, pieces = (_decisions if options.decisions else _events)(logs, options, totals)
    write_out(output, pieces)
    row = "decision" if options.decisions else "event"
    if access.as_json:
        counts = {"games": totals["games"], f"{row}s": totals["rows"], "coverage": coverage.as_json()}
        say_json({"file": str(output), "format": format_, **counts})
        return
    if output != STANDARD_OUTPUT:
        warn(f"Wrote {counted(totals['rows'], row)} of {counted(totals['games'], 'game')} to {output}.")
    for sentence in coverage.sentences():
        warn(sentence)


def _events(logs: _Logs, options: Extract, totals: Counter[str]) -> tuple[str, Iterator[bytes]]:
    format_, kinds = format_for(options.output, options.format, ("jsonl", "csv", "parquet")), _kinds(options.kinds)
    games = _games(logs, lambda records: (row for row in rows_of(records) if not kinds or row["kind"] in kinds), totals)
    if format_ != "parquet":
        return format_, _csv(games, options.output != STANDARD_OUTPUT) if format_ == "csv" else _json_lines(games)
    require_parquet()
    from rentier.cli.auditing.parquet import events_file

    return format_, events_file(chain.from_iterable(games))


def _decisions(logs: _Logs, options: Extract, totals: Counter[str]) -> tuple[str, Iterator[bytes]]:
    if options.kinds:
        raise InputError("--kind chooses among game events, so it cannot go with --decisions.")
    if format_for(options.output, options.format, ("jsonl", "csv", "parquet")) != "parquet":
        raise InputError("Decisions are written only as Parquet; give -o FILE.parquet.")
    require_parquet(of_decisions=True)
    from rentier.cli.auditing.parquet import decisions_file
    from rentier.env.decisions import decision_rows

    return "parquet", decisions_file(chain.from_iterable(_games(logs, decision_rows, totals)))


def _kinds(given: Sequence[str]) -> set[str]:
    kinds = {kind.strip() for text in given for kind in text.split(",")} - {""}
    if unknown := sorted(kinds - set(EVENTS)):
        raise InputError(f"There is no kind of event {unknown[0]!r}; the kinds are {', '.join(sorted(EVENTS))}.")
    return kinds


def _games(logs: _Logs, rows_in: Callable[[list[GameRecord]], _Rows], totals: Counter[str]) -> Iterator[_Rows]:
    for entries in logs:
        with naming_damage(f"The log of game {first_record(entries).game_id}"):
            rows = list(rows_in(read_records(entries)[0]))
        totals.update(games=1, rows=len(rows))
        yield rows


def _json_lines(games: Iterable[_Rows]) -> Iterator[bytes]:
    """ASCII, since some readers break a line at characters that a name may hold."""
    for rows in games:
        yield "".join([json.dumps(row) + "\n" for row in rows]).encode()


def _csv(games: Iterable[_Rows], for_excel: bool) -> Iterator[bytes]:
    """The header comes with the first game, so that a refusal comes before any output."""
    text = io.StringIO()
    text.write("\ufeff" * for_excel + ",".join(COLUMNS) + "\r\n")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for rows in games:
        writer.writerows(map(_cells, rows))
        yield text.getvalue().encode()
        text.seek(0)
        text.truncate()
    yield text.getvalue().encode()


def _cells(row: dict[str, Any]) -> list[object]:
    plain = {"default": int(row["default"]), "details": json.dumps(row["details"]) if row["details"] else None}
    return [plain[column] if column in plain else _guarded(cell) for column, cell in row.items()]
