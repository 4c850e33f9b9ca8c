import pytest


def case(steps, expect=""):
    return f"""
        turn = "ann"
        dice = ["4-6"]
        steps = {steps}
        players.ann = {{ deeds = [1, 3], houses = {{ 1 = 1, 3 = 1 }}, cards = ["chest:free", "chance:free"] }}
        players.bob = {{}}
        [expect]
        {expect}
    """


def test_a_step_wrongly_refused_is_named_with_the_position_before_it(play):
    verdict = play(case(["ann roll", "bob roll", "ann end"]))
    assert verdict.error.startswith("step 2 (bob roll) was refused: ")
    assert verdict.position["waiting"] == "ann end"


def test_a_step_wrongly_allowed_is_named_and_not_played(play):
    verdict = play(case(["! ann roll"]))
    assert verdict.error == "step 1 (! ann roll) was allowed, but should be refused"
    assert verdict.position["players"]["ann"]["at"] == 0


@pytest.mark.parametrize(
    ("expect", "difference"),
    [
        ("waiting = 'bob roll'", 'waiting is "ann roll", not "bob roll"'),
        ("turn = 'bob'", 'turn is "ann", not "bob"'),
        ("bank.houses = 32", "bank.houses is 30, not 32"),
        ("players.ann.cash = 1", "players.ann.cash is 1500, not 1"),
        ("players.ann.deeds = [1]", "players.ann.deeds is [1, 3], not [1]"),
        ("players.ann.houses = {}", 'players.ann.houses is {"1": 1, "3": 1}, not {}'),
        ("players.ann.houses = { 1 = 1 }", 'players.ann.houses is {"1": 1, "3": 1}, not {"1": 1}'),
        (
            "players.ann.cards = ['chance:free', 'chest:free']",
            'players.ann.cards is ["chest:free", "chance:free"], not ["chance:free", "chest:free"]',
        ),
    ],
)
def test_a_value_that_differs_is_named(play, expect, difference):
    verdict = play(case([], expect))
    assert (verdict.error, verdict.differences) == (None, (difference,))


def test_the_turn_of_a_finished_game_and_the_square_of_a_player_who_is_out_are_not_compared(play):
    verdict = play(case(["ann resign"], "turn = 'nobody'\nplayers.ann = { at = 33, worth = 5, cash = 5 }"))
    assert verdict.differences == ("players.ann.cash is 0, not 5",)
