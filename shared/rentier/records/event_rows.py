"""A game's events as flat rows, for analysts. docs/auditing.md describes the columns."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from rentier.records.json_lines import plain
from rentier.v1.events_pb2 import Event
from rentier.v1.game_pb2 import GameRecord

COLUMNS = (
    *("tournament", "tournament_round", "table", "game", "seq", "index", "time_ms", "round", "command", "default"),
    *("kind", "seat", "player", "other_seat", "other_player", "amount", "square", "square_name", "reason", "details"),
)
# For each column, the fields of an event that can fill it.
_FIELDS = {
    "seat": ("seat", "payer", "giver", "maker", "debtor", "winner"),
    "other_seat": ("payee", "taker", "creditor", "owner"),
    "amount": ("amount", "price"),
    "square": ("square",),
    "reason": ("reason", "purpose", "cause", "lot"),
}
_COLUMN_OF = {field: column for column, fields in _FIELDS.items() for field in fields} | {"kind": "kind"}
_MOST_REMEMBERED_BYTES = 100


def rows_of(records: Sequence[GameRecord]) -> Iterator[dict[str, Any]]:
    """Rows share their `details`, which must not be changed."""
    opening, round_ = records[0].opening, 0
    names = dict(enumerate(seat.name for seat in opening.seats))
    squares = dict(enumerate(square.name for square in opening.edition.squares))
    place = {"tournament": opening.table.tournament_id, "tournament_round": opening.table.round}
    of_the_game = dict.fromkeys(COLUMNS) | place | {"table": opening.table.table, "game": records[0].game_id}
    for record in records:
        lapsed = {lapse.seat for lapse in record.lapses}
        move = {"seq": record.seq, "time_ms": record.time_ms, "command": record.command.WhichOneof("kind")}
        for index, event in enumerate(record.events):
            encoded = event.SerializeToString()
            row: dict[str, Any] = (
                of_the_game | move | (_remembered if len(encoded) < _MOST_REMEMBERED_BYTES else _cells)(encoded)
            )
            round_ = event.turn_began.round or round_
            row["index"], row["round"] = index, round_
            row["default"] = (row["seat"] if row["kind"] == "passed" else record.seat) in lapsed
            row["player"], row["other_player"] = names.get(row["seat"]), names.get(row["other_seat"])
            row["square_name"] = squares.get(row["square"])
            yield row


def _cells(encoded: bytes) -> dict[str, Any]:
    fields = plain(Event.FromString(encoded))
    details = {name: value for name, value in fields.items() if name not in _COLUMN_OF}
    return {_COLUMN_OF[name]: value for name, value in fields.items() if name in _COLUMN_OF} | {"details": details}


_remembered = lru_cache(maxsize=16384)(_cells)  # with it a record's rows take 9 µs, and without it 48
