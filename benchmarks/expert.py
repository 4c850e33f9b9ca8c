"""How often `expert` wins, and how long it thinks. Training uses none of these dice."""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.figures import Figure, report
from rentier.bots import Bot, Expert, Trader, View
from rentier.bots.playout import play_out
from rentier.bots.roster import overridden
from rentier.bots.simulation import SimulationPlan, simulate
from rentier.bots.table import BotTable
from rentier.rules import Command, RandomChance, load_edition
from rentier.rules.assembly import new_state
from rentier.rules.edition_file import packaged_names
from rentier.rules.presets import PRESETS, hosted_preset

_ROOT = Path(__file__).parent.parent
_REGISTRATIONS = (f"my_bot={_ROOT}/examples/my_bot.py:MyBot", f"wary={_ROOT}/benchmarks/wary_trader.py:WaryTrader")
_MEAN_MS, _WORST_MS = 5, 100
_TIMED_GAMES = 10


class Match(NamedTuple):
    """One `expert` against `rivals` of one bot. The interval must lie above `least`, or by default above par."""

    games: int
    rival: str = "trader"
    rivals: int = 3
    rules: str = "arena"
    edition: str = "classic"
    least: float | None = None


def _matches(part: str) -> list[Match]:
    if part == "traders":
        return [Match(2000, least=0.45)]
    if part == "rivals":
        return [Match(400, "wary"), *(Match(120, rival) for rival in ("cautious", "my_bot", "random"))]
    if part == "tables":
        presets = [Match(200, rules=name) for name in PRESETS if name != "arena"]
        return [Match(200, rivals=1), Match(180, rivals=5), *presets]
    others = [name for name in packaged_names() if name != "classic"]
    return [Match(200 if load_edition(name).mechanics else 40, edition=name) for name in others]


def play(match: Match, seed: int, jobs: int) -> bool:
    """Prints the result, and says whether it missed its target."""
    edition, par = load_edition(match.edition), 1 / (match.rivals + 1)
    bots = ("expert", *[match.rival] * match.rivals)
    plan = SimulationPlan(bots, _REGISTRATIONS, edition, hosted_preset(match.rules, edition), seed)
    *_, totals = simulate(plan, match.games, jobs)
    score, least = totals.scores()[0], match.least or par
    # With an edition's own mechanics it plays much as `trader` does, so it need only be no worse.
    word, bound = ("reach", score.win_rate_high) if edition.mechanics else ("exceed", score.win_rate_low)
    lapses = sum(totals.lapses)
    missed = bound < least or lapses > 0
    print(
        f"{match.edition:12}{match.rules:13}{match.rivals} x {match.rival:9}{match.games:6,} games{score.win_rate:7.1%}"
        f" ({score.win_rate_low:5.1%} to {score.win_rate_high:6.1%}), must {word} {least:.0%}; {lapses} lapses"
        + "  MISSED"
        * missed,
        flush=True,
    )
    return missed


def _timed(times_ms: list[float]) -> type[Bot]:
    def timing(method: Callable[[Bot, View], Command | None]) -> Callable[[Bot, View], Command | None]:
        def call(bot: Bot, view: View) -> Command | None:
            began = time.process_time()
            command = method(bot, view)
            times_ms.append(1000 * (time.process_time() - began))
            return command

        return call

    return type("Timed", (Expert,), {name: timing(getattr(Expert, name)) for name in overridden(Expert)})


def _times(seed: int) -> Iterator[Figure]:
    """Processor time. The first decision of all includes working out the board's odds."""
    edition = load_edition()
    for rules, experts, traders in (("arena", 1, 3), ("arena", 2, 0), ("classic", 4, 0), ("arena", 5, 5)):
        times_ms: list[float] = []
        kinds = [_timed(times_ms)] * experts + [Trader] * traders
        for number in range(_TIMED_GAMES):
            state = new_state([f"p{n}" for n in range(len(kinds))], edition, hosted_preset(rules, edition))
            table, luck = BotTable(state, kinds, str(number)), RandomChance(f"timed/{seed}/{number}")
            play_out(state, table, luck, [0] * (len(edition.squares) + 1), None)
            if table.lapses:
                raise SystemExit(f"A bot lapsed: {table.lapses[0]}")
        name = f"{rules}, {experts} expert and {traders} trader: ms, of {len(times_ms):,} decisions"
        yield Figure(f"{name}, mean", fmean(times_ms), most=_MEAN_MS)
        yield Figure(f"{name}, worst", max(times_ms), most=_WORST_MS)


def _main() -> int:
    parts = ("time", "traders", "rivals", "tables", "editions")
    parser = ArgumentParser(prog="python -m benchmarks.expert", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    missed = report(_times(options.seed)) if "time" in options.only else 0
    matches = [match for part in options.only if part != "time" for match in _matches(part)]
    return max([missed, *(int(play(match, options.seed, options.jobs)) for match in matches)])


if __name__ == "__main__":
    sys.exit(_main())
