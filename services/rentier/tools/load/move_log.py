"""Every acknowledged move. They are kept in a temporary file, so that a long run needs no more memory."""

import sqlite3
from typing import NamedTuple

_BATCH = 2000


class AcknowledgedMove(NamedTuple):
    command_id: str
    seat: int
    seq: int
    command: bytes


class MoveLog:
    def __init__(self) -> None:
        self._file = sqlite3.connect("")  # SQLite's name for a file that goes when it is closed
        self._file.execute("CREATE TABLE moves (game, command_id, seat, seq, command)")
        self._file.execute("CREATE INDEX by_game ON moves (game)")
        self._numbers: dict[str, int] = {}
        self._unwritten: list[tuple[int, str, int, int, bytes]] = []

    @property
    def games(self) -> list[str]:
        return list(self._numbers)

    def note(self, game_id: str, move: AcknowledgedMove) -> None:
        self._unwritten.append((self._numbers.setdefault(game_id, len(self._numbers)), *move))
        if len(self._unwritten) >= _BATCH:
            self._write()

    def moves_of(self, game_id: str) -> list[AcknowledgedMove]:
        self._write()
        query = "SELECT command_id, seat, seq, command FROM moves WHERE game = ?"
        return [AcknowledgedMove(*row) for row in self._file.execute(query, [self._numbers[game_id]])]

    def close(self) -> None:
        self._file.close()

    def _write(self) -> None:
        self._file.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", self._unwritten)
        self._unwritten.clear()
