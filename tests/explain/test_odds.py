import operator
import os

from rentier.bots.odds import WhatIf, play_on
from rentier.domain.pairing.ratings import win_interval
from rentier.platform.process_pool import ProcessPool
from rentier.rules import ScriptedChance, engine
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.notation import parse_step


def test_the_chance_is_that_of_the_one_throw_that_decides():
    """Ann has the game's last throw: her third in jail, so no other follows. Any rent loses her the lead of 1."""
    ann = {"at": 10, "jailed": True, "jail_throws": 2, "cash": 20, "deeds": [12, 18, 19, 21]}
    bob = {"at": 7, "cash": 89, "deeds": [13, 14, 15, 16]}
    options = {"max_rounds": 1, "jail_fine": 0}
    state = arrange(Scenario(options=options, players={"bob": bob, "ann": ann}))
    chance = ScriptedChance([(1, 2)])
    engine.start(state, chance, first=0)
    for step in ("bob roll", "bob end"):
        engine.decide(state, *parse_step(step, ["bob", "ann"]), chance)
    *_, places = play_on(WhatIf(state, ("buyer", "buyer"), (), 1), 2000, 1)
    low, high = win_interval(places[0, 0], 2000)
    # 3 to 6 are 14 throws in 36. Squares 17 and 22, 7 more, have cards, which can go either way.
    assert (low < (14 + 7) / 36, high > 14 / 36, places.total(), state.turns) == (True, True, 4000, 2)


def test_a_pool_works_elsewhere_and_answers_in_order():
    assert list(ProcessPool(abs, 2, alone_s=0).map(range(0, -50, -1))) == list(range(50))
    assert os.getpid() not in set(ProcessPool(operator.call, 2, alone_s=0).map([os.getpid] * 4))
