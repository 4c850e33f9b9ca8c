"""Positions set out in the notation of scenario files."""

from rentier.rules import engine
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.luck import Luck
from rentier.tools.scenario.notation import parse_step

NAMES = ["ann", "bob", "cy"]
# With these in cy's hands, the bank has one house left.
ALL_BUT_ONE_HOUSE = {
    "deeds": [1, 3, 6, 8, 9, 11, 13, 14],
    "houses": {1: 4, 3: 4, 6: 4, 8: 4, 9: 4, 11: 4, 13: 4, 14: 3},
    "cash": 0,
}


def position(steps="", rules="classic", **keys):
    """The state after some steps from ann's first roll. `keys` are players or keys of a scenario; dice show 1-2."""
    players = {name: keys.pop(name, {}) for name in NAMES}
    scenario = Scenario(**{"rules": rules, "players": players, "dice": ["1-2"] * 10} | keys)
    state = arrange(scenario)
    chance = Luck(scenario, speed_die=state.options.speed_die)
    engine.start(state, chance, first=0, deal=False)
    for step in filter(None, steps.split(",")):
        engine.decide(state, *parse_step(step, NAMES), chance)
    return state
