"""Reports each distinct failure of a simulation's bots, in words or as JSON."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from rentier.bots.simulation.failures import Failure
from rentier.bots.simulation.totals import SimulationTotals
from rentier.cli.engine.options import TableOptions
from rentier.cli.engine.planning import replay_command
from rentier.platform.console import say
from rentier.text.words import counted

_WHAT = {
    "bot_error": "raised an error",
    "illegal_answer": "gave an illegal answer",
    "command_limit": "ran out of commands",
}


@dataclass(frozen=True)
class FailureReport:
    failure: Failure
    replay: str

    def for_json(self) -> dict[str, object]:
        return {key: value for key, value in asdict(self.failure).items() if key != "origin"} | {"replay": self.replay}

    def say(self) -> None:
        failure = self.failure
        often = f"{counted(failure.count, 'time')} in {counted(failure.games, 'game')}"
        say()
        say(f"{failure.bot} {_WHAT[failure.cause]} in {failure.method} {often}, and got the default move:")
        for line in (failure.traceback or failure.detail).splitlines():
            say(f"  {line}")
        say(f"The first was in game {failure.game}. To play it again and save it: {self.replay}")


def failure_reports(simulations: Iterable[SimulationTotals], call: TableOptions) -> list[FailureReport]:
    """The commonest first."""
    found: dict[tuple[str, ...], FailureReport] = {}
    for totals in simulations:
        for key, failure in totals.failures.items():
            if earlier := found.get(key):
                found[key] = FailureReport(earlier.failure.with_later(failure), earlier.replay)
            else:
                found[key] = FailureReport(failure, replay_command(totals.plan, call, failure.game))
    return sorted(found.values(), key=lambda report: -report.failure.count)
