"""What a live game of a tournament holds, in all the services together."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.hosted.stored import stored_in
from benchmarks.measure import measure, write_sheet

_FEW, _MANY = 200, 1200


def memory_of_each(folder: Path) -> Iterator[Figure]:
    """The same round twice, with few games in play at once and with all."""
    sheet = write_sheet(folder, 4 * _MANY, ["buyer"])

    def games_and_mb(at_once: int) -> tuple[int, float]:
        data = folder / f"at-once-{at_once}"
        call = ["tournament", "run", sheet, "--rounds", 1, "--option", "max_rounds=50", "--seed", 1, "--data", data]
        peak_mb = measure(*call, RENTIER_GAMES_AT_ONCE=str(at_once)).peak_mb
        return stored_in(data).most_live_games, peak_mb

    (few, few_mb), (many, many_mb) = games_and_mb(_FEW), games_and_mb(_MANY)
    yield Figure(f"{many:,} live games of bots: peak MB", many_mb)
    yield Figure(f"kB for each live game, from {few} to {many:,}", 1000 * (many_mb - few_mb) / (many - few), most=50)
