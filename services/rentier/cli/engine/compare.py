"""`rentier compare`."""

from dataclasses import replace

from rentier.bots.roster import is_a_file_and_class
from rentier.bots.simulation.comparison import Comparison
from rentier.bots.simulation.sequential_test import SequentialTest
from rentier.cli.engine.failure_report import failure_reports
from rentier.cli.engine.options import CompareOptions
from rentier.cli.engine.planning import names_in, plan_for
from rentier.errors import InputError
from rentier.platform.console import progress_bar, say, say_json, say_table
from rentier.text.words import counted, listed

_VERDICTS = {
    "better": "{new} is better than {old}.",
    "worse": "{new} is worse than {old}.",
    "same": "{new} and {old} differ by less than {margin}, if at all.",
    "undecided": "It is still undecided. Raise --max-games, or --margin.",
}


def run(new: str, old: str, call: CompareOptions) -> None:
    comparison, most_pairs = _comparison(new, old, call), call.max_games // 2
    test = comparison.test
    with progress_bar("games at most") as show:
        for _ in comparison.play(most_pairs, call.jobs):
            lead = 100 * (test.gains - test.losses) / test.pairs
            show(f"Comparing: {lead:+.1f} points so far", 2 * test.pairs, 2 * most_pairs)
    reports = failure_reports([comparison.new, comparison.old], call)
    if call.as_json:
        say_json(_for_json(comparison, new, old) | {"failures": [report.for_json() for report in reports]})
        return
    _say_result(comparison, new, old)
    for report in reports:
        report.say()


def _comparison(new: str, old: str, call: CompareOptions) -> Comparison:
    for option, value, limit in (("margin", call.margin, 50), ("alpha", call.alpha, 0.5), ("beta", call.beta, 0.5)):
        if not 0 < value < limit:
            raise InputError(f"--{option} must be over 0 and under {limit}, not {value:g}.")
    names, registrations = [], list(call.bot or [])
    for role, version in (("new", new), ("old", old)):
        names.append(role if is_a_file_and_class(version) else version)
        registrations += [f"{role}={version}"] * is_a_file_and_class(version)
    field = names_in(call.against)
    plan = plan_for([names[0], *field], registrations, call)
    test = SequentialTest(call.margin / 100, call.alpha, call.beta)
    return Comparison(plan, replace(plan, bots=(names[1], *field)), test)


def _for_json(comparison: Comparison, new: str, old: str) -> dict[str, object]:
    test = comparison.test
    versions = {"new": (new, comparison.new, test.gains), "old": (old, comparison.old, test.losses)}
    return {
        "verdict": test.verdict,
        "games": 2 * test.pairs,
        "difference": (test.gains - test.losses) / test.pairs,
        **{
            role: {"bot": bot, "wins": totals.wins[0], "win_rate": totals.wins[0] / test.pairs, "won_alone": alone}
            for role, (bot, totals, alone) in versions.items()
        },
        **{key: getattr(test, key) for key in ("margin", "alpha", "beta")},
        "cpu_seconds": comparison.cpu_seconds,
        "seed": comparison.new.plan.seed,
    }


def _say_result(comparison: Comparison, new: str, old: str) -> None:
    test, plan = comparison.test, comparison.new.plan
    versions = ("new", new, comparison.new.wins[0]), ("old", old, comparison.old.wins[0])
    rows: list[list[str | int | float]] = [[*each, 100 * each[2] / test.pairs] for each in versions]
    say_table(["Version", "Bot", "Wins", "Per cent"], rows)
    margin = f"{100 * test.margin:g} percentage point{'s' * (test.margin != 0.01)}"
    say()
    say(_VERDICTS[test.verdict].format(new=new, old=old, margin=margin))
    say(f"Each played {counted(test.pairs, 'game')} against {listed(plan.bots[1:])}, with the same dice and seats.")
    wrongly = f"The test calls equal bots different about {100 * test.alpha:g}% of the time"
    say(f"{wrongly}, and misses {margin} about {100 * test.beta:g}% of the time.")
    say(f"The games took {comparison.cpu_seconds:.1f} CPU-seconds. --seed {plan.seed} repeats them.")
