"""Every acknowledged move. They are kept in a temporary file, so that a long run needs no more memory."""

import sqlite3
from typing import NamedTuple


class AcknowledgedMove(NamedTuple):
    """With `is_orders`, `command` is a seat's standing orders."""

    command_id: str
    seat: int
    seq: int
    command: bytes
    is_orders: bool = False


class MoveLog:
    def __init__(self) -> None:
        self._file = sqlite3.connect("")  # SQLite's name for a file that goes when it is closed
        self._file.execute("CREATE TABLE moves (game, command_id, seat, seq, command, is_orders)")
        self._file.execute("CREATE INDEX by_game ON moves (game)")
        self._numbers: dict[str, int] = {}

    @property
    def games(self) -> list[str]:
        return list(self._numbers)

    def note(self, game_id: str, move: AcknowledgedMove) -> None:
        number = self._numbers.setdefault(game_id, len(self._numbers))
        self._file.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", (number, *move))

    def moves_of(self, game_id: str) -> list[AcknowledgedMove]:
        query = "SELECT command_id, seat, seq, command, is_orders FROM moves WHERE game = ?"
        return [AcknowledgedMove(*row) for row in self._file.execute(query, [self._numbers[game_id]])]

    def close(self) -> None:
        self._file.close()
