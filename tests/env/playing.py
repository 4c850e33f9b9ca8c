"""Random play in the environments."""

from random import Random

import pytest

from rentier.rules import parse_edition
from rentier.rules.commands import VERBS
from rentier.rules.edition_file import packaged_names

EDITIONS = sorted(packaged_names())
# One edition for each set of mechanics.
MECHANICS = ["classic", "junior", "millionaire", "empire", "passport", "rivals", "city"]
# A user's own edition. With a deed more than its parent, it has other actions and fields.
CLUB = parse_edition("""
name = "club"
extends = "london"
start_cash = 300

[squares]
4 = { kind = "utility", name = "Gas Works", group = "utility", price = 900, mortgage = 450, rents = [4, 10, 20] }
12 = { rents = [4, 10, 20] }
28 = { rents = [4, 10, 20] }

[options]
double_go = true
""")


def quick_only(quick, editions):
    return [each if each == quick else pytest.param(each, marks=pytest.mark.long) for each in editions]


def decisions(environment, seed):
    """Plays one game, and yields each agent's seat and observation before they act.

    It picks a kind of action first. Otherwise offers and mortgages would crowd out everything else.
    """
    random, names = Random(seed), environment.encoding.actions
    environment.reset(seed=seed)
    for agent in environment.agent_iter():
        observation, _, terminated, _, _ = environment.last()
        if terminated:
            environment.step(None)
            continue
        yield environment.possible_agents.index(agent), observation
        by_verb = {}
        for action in observation["action_mask"].nonzero()[0]:
            by_verb.setdefault(names[action].split()[0], []).append(action)
        weights = [{"mortgage": 0.1, "sell": 0.1, "sell-group": 0.05, "build": 5}.get(verb, 1) for verb in by_verb]
        environment.step(random.choice(random.choices(list(by_verb.values()), weights)[0]))


def play(environment, *names):
    for name in names:
        environment.step(environment.encoding.actions.index(name))


def play_until(environment, waiting):
    """With the defaults."""
    while environment.game.waiting != waiting:
        play(environment, VERBS[type(environment.game.default())])
