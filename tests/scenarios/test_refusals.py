import re

import pytest

from rentier.errors import InputError
from rentier.tools.scenario.file import read_scenario

PLAYERS = "\n[players.ann]\n[players.bob]\n"
CHEAP_SIDE = [1, 3, 6, 8, 9, 11, 13, 14]
THIRTEEN = [1, 3, 6, 8, 9, 11, 13, 14, 16, 18, 19, 37, 39]


@pytest.mark.parametrize(
    ("ann", "bob", "why"),
    [
        ("deeds = [1]", "deeds = [1]", "square 1 is held twice"),
        ("deeds = [2]", "", "square 2 has no deed"),
        ("deeds = [40]", "", "square 40 has no deed"),
        ("mortgaged = [1]", "", "not among the deeds of ann"),
        ("deeds = [1, 3]\nhouses = { 1 = 2 }", "", "unevenly"),
        ("deeds = [1, 3]\nhouses = { 1 = 3 }\nhotels = [3]", "", "unevenly"),
        ("deeds = [1, 3]\nhouses = { 1 = 5, 3 = 5 }", "", "cannot have 5 houses"),
        ("deeds = [1, 3]\nhouses = { 1 = 1 }\nhotels = [1, 3]", "", "cannot have those buildings"),
        ("deeds = [1]\nhouses = { 1 = 1 }", "deeds = [3]", "not in one hand"),
        ("deeds = [12, 28]\nhouses = { 12 = 1 }", "", "cannot have those buildings"),
        ("deeds = [1, 3]\nhouses = { 1 = 1 }\nmortgaged = [1]", "", "is mortgaged, but is built on"),
        (
            f"deeds = {CHEAP_SIDE}\nhouses = {{ {', '.join(f'{street} = 4' for street in CHEAP_SIDE)} }}",
            "deeds = [37, 39]\nhouses = { 37 = 1 }",
            "33 houses",
        ),
        (f"deeds = {THIRTEEN}\nhotels = {THIRTEEN}", "", "13 hotels"),
        ("cash = -1", "", "less than no cash"),
        ("at = 40", "", "off the board"),
        ("at = 30", "", "sends everyone to jail"),
        ("jailed = true", "", "not on square 10"),
        ("jail_throws = 1", "", "1 failed throws"),
        ("at = 10\njailed = true\njail_throws = 3", "", "3 failed throws"),
        ("cards = ['chance:jail']", "", "not a jail card"),
        ("cards = ['chest:free']", "cards = ['chest:free']", "held twice"),
    ],
)
def test_a_position_that_the_rules_cannot_reach_is_refused(play, ann, bob, why):
    with pytest.raises(InputError, match=f"cannot reach this position: .*{why}"):
        play(f"turn = 'ann'\n[players.ann]\n{ann}\n[players.bob]\n{bob}")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("steps = ['ann roll']", "step 1 (ann roll): the script has run out of dice"),
        ("steps = ['ann roll']\ndice = ['3-4']", "run out of cards"),
        ("steps = ['ann roll']\ndice = ['3-4']\ncards = ['chest:free']", "cannot come next from chance"),
        (
            "steps = ['ann roll', 'ann end', 'bob roll']\ndice = ['3-4', '3-4']\n"
            "cards = ['chance:pay-15', 'chance:pay-15']",
            "step 3 (bob roll): the card 'chance:pay-15' cannot come next",
        ),
        ("steps = ['ann roll']\ndice = ['1-7']", "cannot show 1-7"),
        ("steps = ['ann roll']\ndice = ['1-2-3']", "cannot show 1-2-3"),
        ("dice = ['seven']", "is not a throw"),
        ("steps = ['! zed roll']", "no player 'zed'"),
        ("steps = ['! ann jump']", "'jump' is not a verb"),
        ("steps = ['ann build']", "build takes one number"),
        ("steps = ['ann bid lots']", "'lots' is not a whole number"),
        ("steps = ['ann roll 3']", "takes nothing after it"),
        ("steps = ['ann offer bob 3']", "give or get before '3'"),
        ("rules = 'chess'", "no rules called 'chess'"),
        ("options = { max_round = 1 }", "did you mean max_rounds"),
        ("deal = [1]", "deal no deeds"),
        ("stepz = []", "stepz: there is no such key"),
        ("dice = 3", "dice: input should be a valid list"),
        ("expect = { players = { ann = { money = 1 } } }", "expect.players.ann.money: a position has no such key"),
        ("steps = [", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_script_is_named(play, text, why):
    with pytest.raises(InputError, match=re.escape(why)):
        play(f"turn = 'ann'\n{text}{PLAYERS}")


JUNIOR, MILLIONAIRE, SPEED = "edition = 'junior'", "edition = 'millionaire'", "rules = 'championship'"


@pytest.mark.parametrize(
    ("text", "ann", "why"),
    [
        ("edition = 'senior'", "", "no edition 'senior'"),
        ("edition = 3", "", "edition: it must be the name of an edition, or a table"),
        ("edition = { extends = 'senior', name = 'x' }", "", "no edition 'senior'"),
        ("edition = { extends = 'junior', name = 'x', salery = 1 }", "", "salery: there is no such key"),
        ("options = { salary = 'none' }", "", "salary must be a whole number"),
        (f"{JUNIOR}\n{SPEED}", "", "it needs two dice"),
        ("pot = 5", "", "pot: these rules have no parking_pot"),
        ("pot = -5\noptions.parking_pot = true", "", "the pot holds less than nothing"),
        ("fortunes = []", "", "fortunes: this edition has no street_deck"),
        (f"{MILLIONAIRE}\nfortunes = [1, 2]", "", "fortunes: square 2 is not a street"),
        ("rules = 'short'\ndeal = [1, 1]", "", "the start: the bank has no deed of square 1"),
        ("rules = 'short'\ndeal = [1, 3, 5]", "", "run out of deeds to deal"),
        ("rules = 'short'\ndeal = [1, 3, 5, 6]", "cash = 259", "ann cannot pay for the deeds"),
        ("", "level = 2", "ann cannot be at level 2"),
        (MILLIONAIRE, "level = 4", "ann cannot be at level 4"),
        (MILLIONAIRE, "cash = 1000", "ann has won already"),
        ("", "lapped = true", "players.ann.lapped: these rules have neither"),
        (MILLIONAIRE, "kept = ['fortune:free']", "'fortune:free' is not a card to keep"),
        (MILLIONAIRE, "kept = ['fortune:swap-a', 'fortune:swap-a']", "held twice"),
        (JUNIOR, "kept = ['chance:seat-2']", "not a card that ann could keep"),
        (JUNIOR, "deeds = [1]\nmortgaged = [1]", "no mortgages or buildings"),
        ("dice = ['1-2+3']", "", "these rules have no speed_die"),
        (f"{SPEED}\ndice = ['1-2+4']", "", "shows 1, 2, 3, bus or tycoon, and not '4'"),
        (f"{SPEED}\ndice = ['1-2+3']\nsteps = ['ann roll']", "", "'1-2+3' is made without the speed die"),
        (f"{SPEED}\ndice = ['1-2', '3']\nsteps = ['ann roll']", "lapped = true", "'1-2' needs the speed die too"),
        ("steps = ['ann choose']", "", "choose takes one number"),
        ("steps = ['ann play']", "", "play takes the id of one card"),
        ("steps = ['host fine zed']", "", "no player 'zed'"),
        ("steps = ['host fine ann 20']", "", "fine takes one name"),
        ("expect.pot = 0", "", "expect.pot: a position has no such key"),
    ],
)
def test_a_mistake_in_a_key_of_the_variants_is_named(play, text, ann, why):
    with pytest.raises(InputError, match=re.escape(why)):
        play(f"turn = 'ann'\n{text}\n[players.ann]\n{ann}\n[players.bob]")


SIDE = "side = 'monopolist'"


@pytest.mark.parametrize(
    ("edition", "text", "ann", "bob", "why"),
    [
        ("classic", "", "tower = [1]", "", "tower: this edition has no towers"),
        ("classic", "", SIDE, "", "side: this edition has no sides"),
        ("classic", "blocks = 1", "", "", "blocks: this edition has no districts"),
        ("classic", "deal = ['chest:free']", "", "", "these rules deal no cards"),
        ("empire", "deal = ['action:crash']", "", "", "the start: the script has run out of cards"),
        ("empire", "", "deeds = [1]", "", "list the squares under tower"),
        ("empire", "", "tower = [1]", "tower = [1]", "square 1 is held twice"),
        ("empire", "", "tower = [2]", "", "square 2 has no deed"),
        ("empire", "", "tower = [1.5]", "", "players.ann.tower.0: input should be"),
        ("empire", "", "tower = ['gas']", "", "there is no tile 'gas'"),
        ("empire", "", f"tower = {['power'] * 5}", "", "only 4 of the piece power"),
        ("empire", "", "tower = [28, 29, 33, 35]", "", "ann has won already"),
        ("empire", "", "completed = [2]", "", "square 2 belongs to no group"),
        ("empire", "", "kept = ['chance:pay-200']", "", "not a card that ann could keep"),
        ("empire", "steps = ['ann swap bob']", "", "", "swap takes one name, and then one name"),
        ("empire", "steps = ['ann target zed']", "", "", "no player 'zed'"),
        ("rivals", "", SIDE, "", "players.bob.side: it is missing"),
        ("rivals", "", "deeds = [1]", "", "players.ann.side: it is missing"),
        ("rivals", "", SIDE, SIDE, "2 of 2 players cannot be monopolists"),
        ("rivals", "", f"{SIDE}\ndeeds = [1]\nhouses = {{ 1 = 1 }}", "side = 'competitor'", "cannot reach"),
        ("rivals", "steps = ['ann join cartel']", "", "", 'a side is "competitor" or "monopolist"'),
        ("city", "pieces.2.park = 1", "", "", "square 2 is not a district"),
        ("city", "pieces.1.moat = 1", "", "", "no piece 'moat'"),
        ("city", "pieces.1.residential = 9", "deeds = [1]", "", "cannot reach"),
        ("city", "pieces.1 = { park = 1, dump = 1 }", "deeds = [1]", "", "cannot reach"),
        ("city", "", "deeds = [1, 3]\nhouses = { 1 = 1 }", "", "no houses or hotels"),
        ("city", "loans.1 = 2", "deeds = [1]", "", "square 1 has a loan, and is not mortgaged"),
        ("city", "waiver = 'zed'", "", "", "waiver: there is no player 'zed'"),
        ("city", "blocks = 4", "", "", "cannot show 4 blocks"),
        ("city", "steps = ['ann construct park']", "", "", "takes the id of one piece, and then one number"),
    ],
)
def test_a_mistake_about_towers_sides_or_districts_is_named(play, edition, text, ann, bob, why):
    with pytest.raises(InputError, match=re.escape(why)):
        play(f"turn = 'ann'\nedition = '{edition}'\n{text}\n[players.ann]\n{ann}\n[players.bob]\n{bob}")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "players: it is missing"),
        ("[players.ann]", "2 to 10 players, not 1"),
        ("turn = 'zed'" + PLAYERS, "no player 'zed'"),
        (PLAYERS, "the opening throws: the script has run out of dice"),
        pytest.param("a." * 10**6 + "a = 1", "nested more than 20 deep", id="a key of a million parts"),
        pytest.param(f"[players.ann]\ndeeds = [0x{'f' * 5000}]", "players.ann.deeds is too large", id="a huge number"),
        (b"\n# caf\xe9", "line 2 is not UTF-8"),
    ],
)
def test_a_file_that_cannot_start_a_game_is_refused(play, content, why):
    with pytest.raises(InputError, match=why):
        play(content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_scenario(tmp_path / "none.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(play, encoding):
    text = ("turn = 'bob'" + PLAYERS).replace("\n", "\r\n")
    assert play(text.encode(encoding)).position["waiting"] == "bob roll"
