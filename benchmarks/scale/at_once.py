"""Ten times the games, all in play together. The large event bounds its games in play, so it cannot show this."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.hosted.stored import stored_in
from benchmarks.measure import Measurement, measure, write_sheet


def all_at_once(folder: Path, games: int) -> Iterator[Figure]:
    """What a host with one table costs is taken off each run, or it would flatter the larger."""
    empty, costs = _round_of(folder, 1), []
    for size in (games // 10, games):
        run = _round_of(folder, size)
        ms, kb = 1000 * (run.wall_s - empty.wall_s) / size, 1000 * (run.peak_mb - empty.peak_mb) / size
        costs.append((ms, kb))
        yield Figure(f"{size:,} games: most in play", stored_in(_data(folder, size)).most_live_games, least=0.9 * size)
        yield Figure(f"{size:,} games: ms a game", ms)
        yield Figure(f"{size:,} games: kB a game", kb)
    (few_ms, few_kb), (many_ms, many_kb) = costs
    yield Figure("ten times the games at once: time for each, times", many_ms / few_ms, most=1.3)
    yield Figure("ten times the games at once: memory for each, times", many_kb / few_kb, most=1.3)


def _round_of(folder: Path, games: int) -> Measurement:
    sheet = write_sheet(folder, 4 * games, ["buyer"])
    call = ["tournament", "run", sheet, "--rounds", 1, "--option", "max_rounds=50", "--seed", 1]
    return measure(*call, "--data", _data(folder, games), RENTIER_GAMES_AT_ONCE=str(games))


def _data(folder: Path, games: int) -> Path:
    return folder / f"at-once-{games}"
