"""Makes a simulation's plan from the command line, and the command line that plays one of its games again."""

import secrets
import shlex
from collections.abc import Sequence

from rentier.bots.simulation import SimulationPlan
from rentier.cli.engine.options import TableOptions
from rentier.domain.editions.choosing import hosted_options
from rentier.domain.editions.finding import find_edition
from rentier.errors import InputError
from rentier.rules import SetupError


def names_in(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def plan_for(bots: Sequence[str], registrations: Sequence[str], call: TableOptions) -> SimulationPlan:
    seed = secrets.randbelow(10**9) if call.seed is None else call.seed
    edition = find_edition(call.edition or "classic").edition
    options = hosted_options(call.rules, edition, call.option or [])
    plan = SimulationPlan(tuple(bots), tuple(registrations), edition, options, seed)
    try:
        plan.check()
    except SetupError as error:
        raise InputError(str(error)) from None
    return plan


def replay_command(plan: SimulationPlan, call: TableOptions, number: int) -> str:
    words = ["rentier", "simulate", *(word for each in plan.registrations for word in ("--bot", each))]
    words += ["--bots", ",".join(plan.bots)]
    words += ["--rules", call.rules] * (call.rules != TableOptions.rules)
    words += ["--edition", call.edition] * bool(call.edition)
    words += [word for each in call.option or [] for word in ("--option", each)]
    words += ["--same-dice"] * plan.same_dice + ["--fixed-seats"] * (not plan.rotate)
    return shlex.join([*words, "--seed", str(plan.seed), "--game", str(number), "--save", "games"])
