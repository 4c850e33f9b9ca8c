"""Compiled rules check types as they run, and must take from users all that pure Python does."""

import copy
import dataclasses
import pickle

import pytest

from rentier.rules import HOST, Answer, Buy, CloseAuction, Code, Decline, Game, Roll, ScriptedChance


class Whole:
    """Like NumPy's integers, it is not an `int`."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class OwnChance(ScriptedChance):
    def throw(self, seat, dice):
        return [Whole(value) for value in super().throw(seat, dice)]


def on_square(square, names=("ann", "bob")):
    game = Game(names, chance=OwnChance([(6, 6), (1, 1), (square // 2, square - square // 2)]))
    game.play(0, Roll())
    return game


def test_a_throw_may_be_a_list_of_any_whole_numbers():
    assert on_square(3).players[0].at == 3


def test_players_may_be_numbered():
    assert [player.name for player in on_square(3, range(2)).players] == ["0", "1"]


def test_rent_takes_any_whole_square_and_any_throw():
    game = on_square(12)
    game.play("ann", Buy())
    assert [game.rent(Whole(12), throw) for throw in (None, 5, 7.5)] == [28, 20, 30]


def test_legal_actions_are_a_value():
    actions = on_square(3).legal_actions("ann")
    twins = (
        copy.copy(actions),
        copy.deepcopy(actions),
        pickle.loads(pickle.dumps(actions)),
        dataclasses.replace(actions),
    )
    assert set(twins) == {actions}


@pytest.mark.parametrize("value", [None, "roll", Roll, 3, [Roll()]])
def test_what_is_no_command_is_refused(value):
    assert on_square(3).refusal("ann", value).code == Code.UNKNOWN_COMMAND


@pytest.mark.parametrize("answer", [(0, 10.0), (0.0, 10), (0, "10")])
def test_an_answer_of_the_wrong_type_changes_nothing(answer):
    game = on_square(3)
    game.play("ann", Decline())
    before = game.history
    with pytest.raises(TypeError, match="must be a whole number"):
        game.play(HOST, CloseAuction((Answer(1), Answer(*answer))))
    assert game.history == before
