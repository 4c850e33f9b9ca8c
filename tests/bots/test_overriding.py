from rentier.bots import Bot, Buyer
from rentier.bots.roster import overridden
from rentier.bots.table import BotTable
from rentier.rules import Resign, engine, load_edition, preset
from rentier.rules.assembly import new_state
from rentier.rules.chance import ScriptedChance


class Quitter(Bot):
    def __init__(self):
        self.on_roll = lambda view: Resign()
        self.on_offer = []


def test_a_method_may_come_from_a_base_class_or_the_constructor():
    class Passive(Buyer):
        on_roll, on_end = Bot.on_roll, Bot.on_end

    assert overridden(Bot()) == overridden(Quitter) == []
    assert overridden(Quitter()) == ["on_roll"]
    assert overridden(Passive()) == [
        *("on_buy", "on_auction", "on_choose", "on_upgrade"),
        *("on_supply", "on_swap", "on_target", "on_reply", "on_side", "on_plan"),
    ]


def test_a_host_calls_a_method_that_the_constructor_sets():
    state = new_state(["ann", "bob"], load_edition(), preset("arena"))
    engine.start(state, ScriptedChance([], [], []), first=0)
    assert BotTable(state, [Quitter, Bot], "").next_move() == (0, Resign())
