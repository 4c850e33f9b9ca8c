"""Towers, sides and districts at a terminal: what is shown, and how their commands are typed."""

import re
from random import Random

import pytest

from rentier.bots import View
from rentier.errors import InputError
from rentier.rules import ScriptedChance, engine
from rentier.rules import commands as c
from rentier.rules.narrator import Narrator
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.notation import parse_step
from rentier.tools.terminal.board import say_board, say_deed, say_players
from rentier.tools.terminal.briefing import help_lines, how_it_is_won
from rentier.tools.terminal.menu import MenuScreen
from rentier.tools.terminal.names import read_any_square
from rentier.tools.terminal.typed_moves import read_move

NAMES = ["ann", "bob", "bob 2"]
EMPIRE = {"edition": "empire", "ann": {"tower": [10, "office", 5], "kept": ["action:crash", "action:cancel-a"]}}
EMPIRE |= {"bob": {"tower": [35]}, "bob 2": {"tower": [1]}}
RIVALS = {"edition": "rivals", "ann": {"side": "competitor"}, "bob": {"side": "monopolist"}}
RIVALS |= {"bob 2": {"side": "competitor"}}
CITY = {"edition": "city", "ann": {"deeds": [1, 6]}}
CITY |= {"pieces": {"1": {"residential": 2, "dump": 1}, "39": {"school": 1, "railroad": 1}}}
PRESSED = CITY | {"steps": ["ann roll", "ann press"], "dice": [(4, 6), (2,)]}
PLANNING = CITY | {"steps": ["ann roll"], "dice": [(2, 3)]}
JET = {"edition": "empire", "ann": {"kept": ["action:anywhere"]}, "steps": ["ann play action:anywhere"]}


def seen(steps=(), dice=(), **setting):
    players = {name: setting.pop(name, {}) for name in NAMES}
    state, chance = arrange(Scenario(players=players, **setting)), ScriptedChance(dice)
    engine.start(state, chance, first=0, deal=False)
    for step in steps:
        engine.decide(state, *parse_step(step, NAMES), chance)
    return state, View(state, 0, Random), Narrator(NAMES, state.edition)


def typed(line, setting):
    state, view, narrator = seen(**setting)
    verb, _, rest = line.partition(" ")
    return read_move(verb, rest, view, MenuScreen(state, view, narrator, everything=True).choices)


@pytest.mark.parametrize(
    ("setting", "line", "command"),
    [
        (EMPIRE, "target bob", c.Target(1)),
        (EMPIRE, "target bob 2", c.Target(2)),
        (EMPIRE, "swap bob", c.Swap(0, 1)),
        (EMPIRE, "swap with bob 2", c.Swap(0, 2)),
        (EMPIRE, "swap bob 2 bob", c.Swap(1, 2)),
        (EMPIRE, "swap between bob and bob 2", c.Swap(1, 2)),
        (EMPIRE, "swap bob ann", c.Swap(0, 1)),
        (EMPIRE, "buy-office", c.BuyOffice()),
        (EMPIRE, "buy office", c.BuyOffice()),
        (EMPIRE, "play crash", c.Play("action:crash")),
        (EMPIRE, "play veto", c.Play("action:cancel-a")),
        (RIVALS, "join mono", c.Join("monopolist")),
        (CITY, "press", c.Press()),
        (CITY, "demolish marsh", c.Demolish(1)),
        (PRESSED, "construct residential marsh", c.Construct("residential", 1)),
        (PRESSED, "construct industrial block on #6", c.Construct("industrial", 6)),
        (PRESSED, "construct tower summit", c.Construct("tower", 39)),
        (PLANNING, "construct water tower rope", c.Construct("water_tower", 6)),
        (PLANNING, "construct water_tower 6", c.Construct("water_tower", 6)),
        (PLANNING, "construct rope", c.Construct("water_tower", 6)),
        (PLANNING, "construct park park", c.Construct("park", 37)),
    ],
)
def test_a_command_is_typed_with_parts_of_names(setting, line, command):
    assert typed(line, setting) == command


@pytest.mark.parametrize(
    ("setting", "line", "answer"),
    [
        (EMPIRE, "target", "Say whom, such as: target bob."),
        (EMPIRE, "target bo", "fits bob and bob 2"),
        (EMPIRE, "swap", "such as: swap bob, or name two players."),
        (EMPIRE, "swap bob anne", "There is no player 'anne'; did you mean ann?"),
        (EMPIRE, "play jet", "There is no card of yours with 'jet'."),
        (EMPIRE, "mortgage", "These rules have no mortgage."),
        (EMPIRE, "bid", "such as: bid 150 for 150k."),
        (RIVALS, "join", "Type join competitor, or join monopolist."),
        (EMPIRE, "play", "Say which card, by a part of its text."),
        (CITY, "build marsh", "These rules have no build. Type press, and then construct."),
        (PRESSED, "construct house marsh", "There is no piece 'house'. They are: residential block,"),
        (JET, "choose go", "You cannot choose Go now."),
        (RIVALS, "construct a b", "These rules have no construct."),
        (PRESSED, "construct marsh", "Say what and where, such as: construct residential block 1."),
        (PRESSED, "construct residental marsh", "did you mean residential block?"),
        (PLANNING, "construct park", "Say what and where"),
    ],
)
def test_a_mistake_is_answered_with_what_to_type(setting, line, answer):
    with pytest.raises(InputError, match=re.escape(answer)):
        typed(line, setting)


def printed(capsys, setting, *squares):
    state, view, narrator = seen(**setting)
    say_board(view, narrator)
    say_players(state, view, narrator)
    for square in squares:
        say_deed(view, read_any_square(square, view))
    text = capsys.readouterr().out + "\n".join([how_it_is_won(view), *help_lines(view, state.rules.wording.usage)])
    return re.sub(" +", " ", text)


def test_a_tower_is_shown_from_its_top_and_nothing_classic_is_mentioned(capsys):
    text = printed(capsys, EMPIRE, "soap", "power")
    for words in (
        "5 Soda light blue 100k 200k 1 ann, on top",
        "Tower: [####............] 4 of 16 slots\n From the top: Soda (1), office (1), Soap (2)",
        'Card: "Market crash: every rival returns their top tile."',
        "Pieces in the bank: power tile 4, water tile 4, office 5.",
        "Its rent is 50k for each slot that is filled in its owner's tower.",
        "You may buy a power tile for 150k. It fills 1 slot.",
        "whoever first fills their tower",
    ):
        assert words in text
    assert not re.search(r"house|hotel|mortgage|offer |bankrupt|build", text)


def test_both_sides_and_their_rents_are_shown(capsys):
    text = printed(capsys, RIVALS, "delta road", "gas", "foundation")
    for words in (
        "Competitors: ann and bob 2.\nMonopolist: bob.",
        "a competitor's rents are 6, 11, 16, 21, 26 and 31.",
        "a monopolist's rents are 6, 22, 32, 42 and 52.",
        "a monopolist's rent is 4 and 10 times the throw.",
        "A monopolist pays 160. A competitor throws a die, and gets 25 for a 1 and 50 for a 2.",
        "is worth most when one side is out",
    ):
        assert words in text
    assert not re.search(r"The bank has|bid", text)


def test_a_district_shows_its_pieces_and_its_room_whoever_owns_it(capsys):
    text = printed(capsys, PRESSED, "marsh", "planning")
    for words in (
        "1 Marshend brown 600k 20k rr!!.... ann",
        "Marshend (2 residential blocks, a dump)",
        "Key: r residential, i industrial, + bonus, ! hazard, . room, = railroad,",
        "39 Summit dark blue 4M ++......=",
        "Pieces in the bank: residential block 29,",
        "The building unit lets ann buy 2 blocks.",
        "It has room for 4 more blocks.",
        "You may place a school (bonus, size 2) or a sewage works (hazard, size 3), free.",
    ):
        assert words in text
    assert not re.search(r"house|hotel|sell|interest", text)


def test_bids_are_offered_in_the_editions_steps():
    menu = MenuScreen(*seen(["ann roll", "ann decline"], [(2, 3)], edition="passport", rules="arena"), everything=False)
    assert [item.command for item in menu.choices] == [c.Pass(), c.Bid(20), c.Bid(80), c.Bid(140)]
    assert "bid AMOUNT (20 to 1500, in steps of 20)" in list(menu.lines())[-1]
    assert "The winner pays 20 more than the next bid." in " ".join(menu.question(()))


def test_an_offer_of_a_mortgaged_street_mentions_no_interest_where_none_is_due():
    menu = MenuScreen(
        *seen(**RIVALS | {"bob": {"side": "monopolist", "deeds": [1], "mortgaged": [1]}}), everything=False
    )
    assert list(menu.trade(c.Bundle(cash=5), c.Bundle([1]))) == [
        "  You would give 5 in cash.",
        "  You would get Delta Road (brown, price 60, mortgaged).",
    ]


def test_the_squares_that_any_board_may_have_say_what_they_do(capsys):
    changes = {
        "4": {"name": "Levy", "kind": "percent_tax", "percent": 10, "of": "worth", "tax": 200},
        "20": {"name": "Bonus", "kind": "salary", "salary": 75},
        "38": {"name": "Shortcut", "kind": "advance", "to": 5},
    }
    text = printed(capsys, {"edition": {"extends": "classic", "name": "own", "squares": changes}}, "4", "20", "38")
    assert "It costs 10% of your worth, but no more than 200." in text
    assert "Bonus has no deed. Reaching or passing it pays 75." in text
    assert "Move on to Reading Railroad." in text
