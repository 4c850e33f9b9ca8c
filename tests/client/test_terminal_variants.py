"""What a person at a terminal is asked, and how their words are read, under the variants."""

from random import Random

import pytest

from rentier.bots import View
from rentier.client.seat import PlayerSeat
from rentier.errors import InputError
from rentier.rules import End, Roll, ScriptedChance, engine
from rentier.rules.commands import Bid, Bundle, Choose, Play
from rentier.rules.edition_file import packaged_names
from rentier.rules.narrator import Narrator
from rentier.text.words import fold
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.notation import parse_step
from rentier.tools.terminal.board import say_board, say_deed
from rentier.tools.terminal.briefing import how_it_is_won
from rentier.tools.terminal.dialogue import Dialogue
from rentier.tools.terminal.menu import MenuScreen
from rentier.tools.terminal.typed_moves import read_move
from rentier.v1.play_pb2 import GameUpdate, Prompt
from tests.fairplay.tables import ANN, BOB, Table

NAMES = ["ann", "bob"]
RICH = {"edition": "millionaire", "fortunes": []}
SPEED = {"options": {"speed_die": True}, "ann": {"at": 36, "lapped": True}, "bob": {"deeds": [1]}}
TRIPLE = SPEED | {"dice": [(2, 2), (2,)]}
KEPT = RICH | {"steps": [], "bob": {"deeds": [30, 4]}}
KEPT |= {"ann": {"deeds": [1, 3, 6], "kept": ["fortune:house-a", "fortune:house-b", "fortune:swap-a"]}}


def seen(steps=("ann roll",), dice=((1, 2),), cards=(), **setting):
    players = {name: setting.pop(name, {}) for name in NAMES}
    state, chance = arrange(Scenario(players=players, **setting)), ScriptedChance(dice, cards)
    engine.start(state, chance, first=0, deal=False)
    for step in steps:
        engine.decide(state, *parse_step(step, NAMES), chance)
    return state, View(state, ANN, Random), Narrator(NAMES, state.edition)


@pytest.mark.parametrize(
    ("setting", "screen"),
    [
        (
            SPEED | {"dice": [(2, 3), (4,)]},
            [
                "Where does the bus stop? Move by either white die, or by both.",
                "1  Go 2 squares to Luxury Tax (pay 100)",
                "2  Go 3 squares to Boardwalk (dark blue, for sale at 400)",
                "3  Go 5 squares to Mediterranean Avenue (brown, bob's, rent 2, past Go)",
                "or: board, players, help",
            ],
        ),
        (
            RICH | {"ann": {"at": 30, "level": 2}},
            [
                "Go up to level 3? That raises your salary from 200k to 250k, and the sums on some cards.",
                "1  Go up a level for 50k",
                "2  Stay at level 2",
                "or: board, players, help",
            ],
        ),
        (
            KEPT | {"steps": ["ann play fortune:swap-a"]},
            [
                "Which deed do you take? You then pick one of yours to give for it.",
                "1  Take Canal Loft (light blue, price 15k, bob's)",
                "2  Take Coral Lagoon (dark blue, price 170k, bob's)",
                "or: board, players, help",
            ],
        ),
        (
            {"edition": "junior", "dice": [(3,)], "cards": ["chance:step-or-draw"]},
            [
                "One step, or another card? Move on by one square, or stay and draw again.",
                "1  Go 1 square to Sweet Shop (light blue, for sale at 1)",
                "2  Draw another card",
                "or: board, players, help",
            ],
        ),
        (
            {"edition": "junior", "steps": [], "ann": {"at": 6, "jailed": True}},
            [
                "You are in jail. You leave as you throw.",
                "1  Pay 1, and throw (Enter)",
                "or: more (to leave first), board, players, help",
            ],
        ),
    ],
)
def test_a_new_decision_is_asked_with_its_figures(setting, screen):
    menu = MenuScreen(*seen(**setting), everything=False)
    assert [line.strip() for line in (*menu.question(()), *menu.lines())] == screen


def test_a_triple_lists_a_few_squares_and_takes_any_by_name_or_number():
    state, view, narrator = seen(**TRIPLE)
    few, every = (MenuScreen(state, view, narrator, everything=everything) for everything in (False, True))
    assert [item.command for item in few.choices] == [Choose(square) for square in (2, 37, 39, 0, 3, 5, 6, 8)]
    assert "or: choose NAME, more (every square)," in list(few.lines())[-1]
    assert len(every.choices) == 40
    typed = [read_move("choose", text, view, every.choices).square for text in ("go", "free p", "24", "chance #22")]
    assert typed == [0, 20, 24, 22]
    with pytest.raises(InputError, match="Chance #7, Chance #22 and Chance #36"):
        read_move("choose", "chance", view, every.choices)


def test_kept_cards_of_a_kind_are_one_choice():
    state, view, narrator = seen(**KEPT)
    menu = MenuScreen(state, view, narrator, everything=False)
    plays = [item.label for item in menu.choices if isinstance(item.command, Play)]
    assert plays == ["Play your free house card", "Play your forced swap card"]
    assert read_move("play", "swap", view, menu.choices) == Play("fortune:swap-a")
    with pytest.raises(InputError, match="Say which"):
        read_move("play", "", view, menu.choices)


def test_an_auction_says_how_to_type_a_sum_where_the_edition_multiplies_them():
    menu = MenuScreen(*seen(["ann roll", "ann decline"], **RICH), everything=False)
    assert "A bare number counts in units of 1k: 120 is 120k." in menu.question(())


@pytest.mark.parametrize("name", [name for name in packaged_names() if name not in ("junior", "forest")])
def test_every_sum_can_be_typed_as_it_is_shown(name):
    _, view, _ = seen([], edition=name, **({"fortunes": []} if name == "millionaire" else {}))
    for units in (1, 12, 99, 120, 1001, 1500, 123_456):
        shown = fold(view.edition.amount(units))
        assert read_move("bid", shown, view, []) == read_move("bid", str(units), view, []) == Bid(units)


@pytest.mark.parametrize(
    ("name", "side", "deeds", "cash"),
    [
        ("classic", "1,200", [], 1200),
        ("classic", "baltic,1,200,#1", [1, 3], 1200),
        ("classic", "#3,200", [3], 200),
        ("classic", "1.2k", [], 1200),
        ("london", "£1,200 and #3", [3], 1200),
        ("electronic", "1.2 m, baltic", [3], 120),
        ("moscow", "60k", [], 60),
    ],
)
def test_an_offer_reads_sums_as_people_write_them(name, side, deeds, cash):
    offer = read_move("offer", f"bob {side} for card", seen([], edition=name)[1], [])
    assert offer.give == Bundle(deeds, 0, cash)


@pytest.mark.parametrize(
    ("name", "typed", "why"),
    [("electronic", "125k", "steps of 10k"), ("brands", "$120", r"steps of \$1k"), ("classic", "1.000", "how much")],
)
def test_a_sum_is_never_rounded_or_guessed(name, typed, why):
    with pytest.raises(InputError, match=why):
        read_move("bid", typed, seen([], edition=name)[1], [])


@pytest.mark.parametrize(
    ("setting", "sentence"),
    [
        ({"options": {"max_rounds": 9}}, "is left last, or is worth most after round 9."),
        ({"options": {"minutes": 30}}, "is left last, or is worth most after 30 minutes."),
        ({"edition": "junior"}, "has most cash when somebody cannot pay."),
        (RICH, "first holds 1M in cash, or is left last."),
    ],
)
def test_a_newcomer_is_told_how_to_win(setting, sentence):
    assert how_it_is_won(seen([], **setting)[1]) == f"The winner is whoever {sentence}"


def test_a_deed_leaves_out_the_rent_that_a_short_game_never_reaches(capsys):
    say_deed(seen([], options={"houses_per_hotel": 3})[1], 39)
    assert "its rents are 50, 200, 600, 1400 and 2000." in capsys.readouterr().out


def test_the_board_has_the_editions_squares_and_sums(capsys):
    say_board(*seen([], edition="millionaire", fortunes=[31], options={"parking_pot": True}, pot=70)[1:])
    lines = capsys.readouterr().out.splitlines()
    cheapest, dearest = lines[3], lines[33]
    assert dearest.split() == ["31", "Private", "Island", "*", "dark", "blue", "200k"]
    assert cheapest.index("5k") == dearest.index("0k")
    assert lines[-1] == "The pot holds 70k."


@pytest.mark.parametrize("on_turn", [False, True])
def test_enter_claims_a_rent_with_or_without_a_question(capsys, on_turn):
    table, sent = Table(names=NAMES, rent="claimed"), []
    table.buy(ANN, (2, 3))
    table.play(BOB, Roll(), (2, 3))
    if on_turn:
        table.play(BOB, End())
    update = GameUpdate(game_id="g", seat=ANN, entries=table.entries, next_seq=len(table.entries))
    dialogue = Dialogue(PlayerSeat(update, sent.append))
    dialogue.seat.take_update(update)
    if on_turn:
        dialogue.seat.take_prompt(Prompt(id=7, command_id="x"))
    assert dialogue.has_news
    assert dialogue.show_news() is not on_turn
    ending = " (Enter)\n  2  Throw the dice\n" if on_turn else ": press Enter now!\n"
    assert f"Claim 25 in rent for Reading Railroad from bob{ending}" in capsys.readouterr().out
    assert not dialogue.has_news
    dialogue.hear("")
    assert [(action.command.WhichOneof("kind"), action.prompt_id) for action in sent] == [("claim", 0)]
