import pytest

from rentier.rules import (
    Bankrupt,
    Build,
    Choose,
    Decline,
    End,
    Keep,
    Mortgage,
    Pass,
    Reject,
    Roll,
    ScriptedChance,
    Sell,
    SellGroup,
    engine,
)
from rentier.rules.defaults import default_command
from tests.rules.positions import ALL_BUT_ONE_HOUSE, position


@pytest.mark.parametrize(
    ("steps", "default"),
    [
        ("", Roll()),
        ("ann roll", Decline()),
        ("ann roll, ann decline", Pass()),
        ("ann offer bob give 5", Reject()),
        ("ann mortgage 5, ann offer bob give 5, bob accept", Keep()),
        ("ann roll, ann buy", End()),
    ],
)
def test_the_default_commits_the_player_to_nothing(steps, default):
    assert default_command(position(steps, ann={"deeds": [5]})) == default


def test_a_jailed_player_throws_by_default_and_keeps_their_card():
    assert default_command(position(ann={"at": 10, "jailed": True, "cards": ["chest:free"]})) == Roll()


def test_a_building_won_goes_on_the_first_street_that_the_bid_allows():
    bob = {"deeds": [21, 23, 24, 37, 39]}
    steps = "ann build 16, bob bid 200, ann pass"
    state = position(steps, ann={"deeds": [16, 18, 19]}, bob=bob, cy=ALL_BUT_ONE_HOUSE)
    assert default_command(state) == Build(21)


def speed_die(face):
    return {"rules": "championship", "dice": [face], "ann": {"lapped": True}}


def junior_card(card, **holdings):
    return {"edition": "junior", "dice": ["3"], "cards": [f"chance:{card}"], **holdings}


@pytest.mark.parametrize(
    ("steps", "keys", "default"),
    [
        ("ann roll", speed_die("1-2+bus"), Choose(3)),
        ("ann roll", speed_die("2-2+2"), Choose(6)),
        ("ann roll", junior_card("up-to-5"), Choose(8)),
        ("ann roll", junior_card("step-or-draw"), Choose(4)),
        ("ann roll", junior_card("gift-brown-yellow", ann={"deeds": [2]}, bob={"deeds": [1]}), Choose(16)),
        ("ann roll", junior_card("gift-red", ann={"deeds": [14]}, bob={"deeds": [13]}), Choose(14)),
        ("", {"edition": "junior", "ann": {"kept": ["chance:seat-1"], "at": 12, "deeds": [1, 2]}}, Choose(4)),
        ("ann roll", {"edition": "millionaire", "ann": {"at": 30}}, Decline()),
    ],
)
def test_a_choice_has_the_default_of_its_ruling(steps, keys, default):
    assert default_command(position(steps, **keys)) == default


def defaults_in_debt(state):
    played = []
    while state.waiting == "debt":
        played.append(default_command(state))
        engine.decide(state, state.actor, played[-1], ScriptedChance())
    return played


def test_a_debtor_mortgages_loose_deeds_and_then_sells_buildings_cheapest_first():
    # The rent is 600, and 400 is lacking: 75 + 100 from loose deeds, 25 + 30 + 30 from the browns, then 100 a house.
    ann = {"at": 16, "cash": 200, "deeds": [1, 3, 5, 12, 37, 39], "houses": {3: 1, 37: 1, 39: 2}}
    bob = {"deeds": [16, 18, 19], "houses": {16: 2, 18: 2, 19: 3}}
    state = position("ann roll", ann=ann, bob=bob)
    assert defaults_in_debt(state) == [Mortgage(12), Mortgage(5), Sell(3), Mortgage(1), Mortgage(3), Sell(39), Sell(37)]
    assert state.players[0].cash == 60


def test_a_debtor_sells_the_group_when_the_bank_cannot_break_a_hotel():
    ann = {"at": 1, "cash": 0, "deeds": [37, 39], "hotels": [37, 39]}
    assert defaults_in_debt(position("ann roll", ann=ann, cy=ALL_BUT_ONE_HOUSE)) == [SellGroup(37)]


def test_a_debtor_who_cannot_pay_goes_bankrupt_without_mortgaging_first():
    assert defaults_in_debt(position("ann roll", ann={"at": 1, "cash": 99, "deeds": [5]})) == [Bankrupt()]
