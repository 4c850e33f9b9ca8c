"""What a live game of a tournament holds, in all the services together."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.measure import measure, write_sheet

_FEW, _MANY = 200, 1200
# Each game has a go of 256 moves in its turn, so at this length all are in play together.
_ROUNDS = 50


def memory_of_each(folder: Path) -> Iterator[Figure]:
    sheet = write_sheet(folder, 4 * _MANY, ["buyer"])
    call = ["tournament", "run", sheet, "--rounds", 1, "--option", f"max_rounds={_ROUNDS}", "--seed", 1]
    few, many = (
        measure(*call, "--data", folder / f"at-once-{games}", RENTIER_GAMES_AT_ONCE=str(games)).peak_mb
        for games in (_FEW, _MANY)
    )
    yield Figure(f"{_MANY:,} live games of bots: peak MB", many)
    yield Figure(f"kB for each live game, from {_FEW} to {_MANY:,}", 1000 * (many - few) / (_MANY - _FEW), most=50)
