"""`rentier simulate`."""

import shlex
from contextlib import ExitStack
from dataclasses import asdict, replace

from rentier.bots.simulation import SimulationPlan
from rentier.bots.simulation.games import play_batches
from rentier.bots.simulation.totals import SimulationTotals
from rentier.cli.engine.failure_report import failure_reports
from rentier.cli.engine.options import SimulateOptions
from rentier.cli.engine.outputs import Outputs
from rentier.cli.engine.planning import names_in, plan_for
from rentier.errors import InputError
from rentier.platform.console import progress_bar, say, say_json, say_table, warn
from rentier.text.words import counted


def run(bots: str, call: SimulateOptions) -> None:
    if call.same_dice and call.fixed_seats:
        raise InputError("--same-dice moves each bot through the seats, so it cannot go with --fixed-seats.")
    if call.game and call.seed is None:
        raise InputError("--game needs the --seed of the run that the game was in.")
    plan = plan_for(names_in(bots), call.bot or [], call)
    plan = replace(plan, rotate=not call.fixed_seats, same_dice=call.same_dice)
    numbers, totals = _numbers(plan, call), SimulationTotals.empty(plan)
    with ExitStack() as stack, progress_bar("games") as show:
        outputs = Outputs(plan, call, stack)
        for batch in play_batches(plan, numbers, call.jobs, outputs.recording):
            totals.add(batch)
            for game in batch.games:
                outputs.add(game)
            show("Simulating", totals.games, len(numbers))
    for score in (score for score in totals.scores() if score.defaults):
        first = next(failure for failure in totals.failures.values() if failure.bot == score.name)
        warn(f"{score.name} got the default move {counted(score.defaults, 'time')}, first for this: {first.detail}")
    if call.as_json:
        say_json(_for_json(totals, call, outputs))
        return
    _say_scores(totals)
    for report in failure_reports([totals], call):
        report.say()
    _say_files(outputs, call)


def _numbers(plan: SimulationPlan, call: SimulateOptions) -> range:
    """With the same dice, the last rotation is played to its end."""
    if call.game:
        return range(call.game, call.game + 1)
    return range(1, plan.dice_number(call.games) * plan.games_per_dice + 1)


def _for_json(totals: SimulationTotals, call: SimulateOptions, outputs: Outputs) -> dict[str, object]:
    return {key: getattr(totals, key) for key in ("games", "turns", "cpu_seconds", "wins", "landings")} | {
        "defaults": totals.lapses,
        "first_failures": [totals.first_lapses.get(index) for index in range(len(totals.lapses))],
        "seed": totals.plan.seed,
        "bots": [asdict(score) for score in totals.scores()],
        "failures": [report.for_json() for report in failure_reports([totals], call)],
        "saved": [asdict(game) for game in outputs.saved],
    }


def _say_scores(totals: SimulationTotals) -> None:
    scores = totals.scores()
    columns: dict[str, list[str | int | float]] = {
        "Bot": [score.name for score in scores],
        "Seats": [score.seats for score in scores],
        "Wins": [score.wins for score in scores],
        "Per cent": [100 * score.win_rate for score in scores],
        "95% interval": [f"{100 * score.win_rate_low:4.1f} to {100 * score.win_rate_high:4.1f}" for score in scores],
    }
    if any(totals.lapses):
        columns["Failures"] = [score.defaults for score in scores]
    say_table(list(columns), list(zip(*columns.values(), strict=True)))
    say()
    for_a_seat = "Per cent is for one seat. " * (len(scores) < len(totals.wins))
    say(f"{for_a_seat}Equal bots would each win {100 / len(totals.wins):.3g}%.")
    size = f"{counted(totals.games, 'game')} and {counted(totals.turns, 'turn')}"
    say(f"{size} took {totals.cpu_seconds:.1f} CPU-seconds. --seed {totals.plan.seed} repeats them.")


def _say_files(outputs: Outputs, call: SimulateOptions) -> None:
    if call.save or outputs.tables:
        say()
    for name, path in outputs.tables.items():
        say(f"Wrote the {name} to {path}.")
    if outputs.saved:
        watch = shlex.join(["rentier", "open", outputs.saved[0].file])
        which = "the first" if outputs.saved[1:] else "it"
        say(f"Saved {counted(len(outputs.saved), 'game')} in {call.save}. To watch {which} in your browser: {watch}")
    elif call.save:
        say("There was no such game to save.")
