"""`rentier simulate`."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from rentier.bots.simulation import SimulationPlan, SimulationTotals, simulate
from rentier.domain.editions.choosing import hosted_options
from rentier.domain.editions.finding import find_edition
from rentier.errors import InputError
from rentier.platform.console import progress_bar, say, say_json, say_table, warn
from rentier.rules import SetupError
from rentier.text.words import counted


def run(
    bots: str,
    registrations: Sequence[str],
    games: int,
    seed: int | None,
    rules: str,
    edition: str,
    settings: Sequence[str],
    jobs: int,
    as_json: bool,
) -> None:
    seed = secrets.randbelow(10**9) if seed is None else seed
    names = tuple(name.strip() for name in bots.split(",") if name.strip())
    chosen = find_edition(edition or "classic").edition
    try:
        plan = SimulationPlan(names, tuple(registrations), chosen, hosted_options(rules, chosen, settings), seed)
        with progress_bar("games") as show, redirect_stdout(sys.stderr):  # bots may print
            for totals in simulate(plan, games, jobs):
                show("Simulating", totals.games, games)
    except SetupError as error:
        raise InputError(str(error)) from None
    for seat, lapse in sorted(totals.first_lapses.items()):
        times = counted(totals.lapses[seat], "time")
        warn(f"{names[seat]} in seat {seat + 1} got the default move {times}, first for this: {lapse.detail}")
    if as_json:
        keys = ("games", "turns", "cpu_seconds", "wins", "landings")
        whys = [totals.first_lapses[seat].detail if count else None for seat, count in enumerate(totals.lapses)]
        failures = {"defaults": totals.lapses, "first_failures": whys}
        say_json({key: getattr(totals, key) for key in keys} | failures | {"seed": seed})
    else:
        _say_totals(totals, names, seed)


def _say_totals(totals: SimulationTotals, names: Sequence[str], seed: int) -> None:
    rows: list[list[str | int | float]] = [
        [seat + 1, names[seat], wins, 100 * wins / totals.games] for seat, wins in enumerate(totals.wins)
    ]
    if any(totals.lapses):
        rows = [[*row, count] for row, count in zip(rows, totals.lapses, strict=True)]
    say_table(["Seat", "Bot", "Wins", "Per cent", "Failures"][: len(rows[0])], rows)
    say()
    size = f"{counted(totals.games, 'game')} and {counted(totals.turns, 'turn')}"
    say(f"{size} took {totals.cpu_seconds:.1f} CPU-seconds. --seed {seed} repeats them.")
