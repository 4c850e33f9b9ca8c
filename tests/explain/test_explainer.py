"""The sums in these sentences are worked out from the rules, and not copied from the output."""

import re

import pytest

from rentier.records.codec import EVENTS
from rentier.records.replay import state_from
from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.feed import KINDS, lines_of
from rentier.rules import ScriptedChance, engine
from rentier.rules.assembly import all_mechanics
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.notation import parse_step
from tests.support.command import ROOT
from tests.support.games import play, records_of

NAMES = ["ann", "bob", "cy"]
BROWNS = {"deeds": [1, 3]}


def explained(steps="ann roll", dice=((1, 2),), cards=(), rules="classic", **holdings):
    state = arrange(Scenario(rules=rules, players={name: holdings.get(name, {}) for name in NAMES}))
    grounds, chance = Explainer(state), ScriptedChance(dice, cards)
    records = [engine.start(state, chance, first=0)]
    records += [engine.decide(state, *parse_step(step, NAMES), chance) for step in steps.split(",")]
    return [str(grounds.of(seq, event)) for seq, events in enumerate(records) for event in events]


@pytest.mark.parametrize(
    ("setting", "sentence"),
    [
        ({"bob": BROWNS | {"houses": {1: 2, 3: 2}}}, "ann paid bob 60: Baltic Avenue with two houses (R12)"),
        ({"bob": BROWNS | {"hotels": [1, 3]}}, "ann paid bob 450: Baltic Avenue with a hotel (R12)"),
        ({"bob": {"deeds": [3]}}, "ann paid bob 4: Baltic Avenue unbuilt, at its base rent (R12)"),
        (
            {"bob": BROWNS},
            "ann paid bob 8: Baltic Avenue unbuilt, at twice its base rent of 4, "
            "as its owner has the whole group (R12)",
        ),
        (
            {"bob": BROWNS | {"mortgaged": [1]}},
            "ann paid bob 4: Baltic Avenue unbuilt, and not doubled, as its group has a mortgage (R12)",
        ),
        (
            {"ann": {"at": 2}, "bob": {"deeds": [5, 15, 25]}},
            "ann paid bob 100: Reading Railroad, with three stations held (R13)",
        ),
        (
            {"ann": {"at": 9}, "bob": {"deeds": [12, 28]}},
            "ann paid bob 30: Electric Company, with two utilities held, at 10 times the throw of 3 (R13)",
        ),
        (
            {"ann": {"at": 33}, "bob": {"deeds": [5, 35]}, "cards": ["chance:station-a"]},
            "ann paid bob 100: Reading Railroad, with two stations held and reached by a card, "
            "at 2 times its rent of 50 (R15)",
        ),
        (
            {"ann": {"at": 4}, "bob": {"deeds": [12]}, "cards": ["chance:utility"], "dice": [(1, 2), (4, 4)]},
            "ann paid bob 80: Electric Company, reached by a card, at 10 times a fresh throw of 8 (R15)",
        ),
        (
            {"ann": {"at": 4, **BROWNS, "houses": {1: 4}, "hotels": [3]}, "cards": ["chance:repairs"]},
            'ann paid the bank 200: the card "Your roofs leak: 25 a house and 100 a hotel.", '
            "for four houses and one hotel (R16)",
        ),
        (
            {"ann": {"at": 10, "jailed": True, "jail_throws": 2}},
            "ann paid the bank 50: the fine that falls due after three misses in jail (R19)",
        ),
        (
            {"ann": {"cash": 3, "deeds": [5]}, "bob": {"deeds": [3]}},
            "ann owed bob 4 in rent for Baltic Avenue, and lacked the cash: "
            "it is Baltic Avenue unbuilt, at its base rent, and ann has 3 and can raise 103 in all (R29)",
        ),
        (
            {"ann": {"cash": 3, "deeds": [5]}, "bob": {"deeds": [3]}, "steps": "ann roll,ann mortgage 5"},
            "ann paid bob 4: Baltic Avenue unbuilt, at its base rent (R12)",
        ),
        (
            {"ann": {"cash": 3, "deeds": [5]}, "bob": BROWNS | {"hotels": [1, 3]}, "steps": "ann roll,ann bankrupt"},
            "Reading Railroad went from ann to bob: the creditor takes the estate (R30)",
        ),
        (
            {
                "ann": {"cash": 50, "deeds": [39]},
                "bob": BROWNS | {"hotels": [1, 3]},
                "steps": "ann roll,ann offer bob give 39 get $420,bob accept",
            },
            "ann paid bob 30: Baltic Avenue with a hotel, less 420 set off in a trade (R12)",
        ),
        (
            {"rules": "arena", "steps": "ann roll,ann decline,ann bid 40,bob bid 90,cy pass"},
            "bob won the auction at 41: the top bid of 90 pays one more than the next, which was 40 (R9)",
        ),
        (
            {"rules": "arena", "steps": "ann roll,ann decline,cy bid 40,bob bid 40,ann pass"},
            "bob won the auction at 40: among equal bids of 40, the first seat from the player on turn wins (R9)",
        ),
        (
            {"ann": {"deeds": [39], "mortgaged": [39]}, "steps": "ann redeem 39"},
            "ann paid the bank 220: the mortgage of Boardwalk, 200, and 10% interest rounded up (R22)",
        ),
    ],
)
def test_a_sum_is_explained(setting, sentence):
    assert sentence in explained(**setting)


def test_every_kind_of_event_cites_a_ruling_of_the_manual_and_can_be_picked_out():
    rulings = set(re.findall(r"^\| (R\d+) \|", (ROOT / "docs/rules.md").read_text(encoding="utf-8"), re.MULTILINE))
    seen = set()
    for seed in range(8):
        records = records_of(play(("random", "random", "trader", "random"), "classic", seed, max_rounds=80))
        grounds = Explainer(state_from(records[0].opening))
        for line in lines_of(records):
            assert set(line.kinds) <= set(KINDS)
            if line.event:
                assert grounds.of(line.seq, line.event).ruling in rulings
                seen.add(type(line.event).__name__)
    of_variants = {kind.__name__ for kind in all_mechanics().wording.events}
    assert {kind.__name__ for kind in EVENTS.values()} - seen - of_variants <= {"DebtSetOff", "ResignationNoted"}
