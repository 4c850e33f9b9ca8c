"""Compiled rules check types as they run, and must take from users all that pure Python does."""

import copy
import dataclasses
import pickle

import numpy
import pytest

from rentier.bots import Buyer, ask, view_of
from rentier.rules import (
    HOST,
    Accept,
    Answer,
    Bid,
    Bundle,
    Buy,
    CloseAuction,
    Code,
    Construct,
    Decline,
    Fine,
    Game,
    Offer,
    Refusal,
    Roll,
    ScriptedChance,
    SetupError,
    Swap,
    Target,
    Thrown,
    load_edition,
    preset,
)
from rentier.rules.commands import VERBS, OnSquare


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


@pytest.mark.parametrize("number", [numpy.int64, numpy.uint8, Whole])
def test_a_command_holds_any_integer_as_an_int(number):
    def commands(n):
        bundle = Bundle([n(3), n(1)], n(1), n(200))
        on_squares = [kind(n(3)) for kind in VERBS if issubclass(kind, OnSquare)]
        others = [Bid(n(5)), Offer(n(1), bundle), Accept(n(1)), Target(n(1)), Swap(n(0), n(1)), Fine(n(1))]
        return [*on_squares, *others, Construct("park", n(3)), CloseAuction((Answer(n(1), n(5)),))]

    assert repr(commands(number)) == repr(commands(int))


def test_seeds_seats_squares_and_options_may_be_numpys():
    def seen(n):
        game = Game(["ann", "bob"], preset(max_rounds=n(3), start_cash=n(9000), dealt_deeds=n(14)), seed=n(4))
        twin, sample = game.copy(seed=n(5)), view_of(game, n(1)).sample_game(n(6))
        events = [each.play(n(game.turn), Roll()) for each in (game, twin, sample)]
        asked = game.legal_actions(n(0)), game.refusal(n(0), Roll()), ask(Buyer(), game, n(game.awaited[0]))
        about = (game.owner, game.group, game.is_mortgaged, game.buildings, game.pieces, game.slots, game.rent)
        squares = [method(n(12)) for method in (*about, game.redemption_price)], game.rent(n(12), n(5))
        return repr((game.options, events, asked, squares))

    assert seen(numpy.int64) == seen(int)


@pytest.mark.parametrize("value", [True, numpy.True_, numpy.float64(3), numpy.array([3, 4])])
def test_what_only_looks_like_an_integer_is_refused(value):
    with pytest.raises(TypeError, match="A bid must be a whole number"):
        Bid(value)
    with pytest.raises(SetupError, match="max_rounds must be a whole number"):
        preset(max_rounds=value)


def test_a_deep_copy_of_a_subclass_has_its_own_attributes():
    class Noted(Game):
        pass

    game = Noted(["ann", "bob"], seed=1)
    game.notes = [game.players[0]]
    twin = copy.deepcopy(game)
    assert (type(twin), twin.notes) == (Noted, [twin.players[0]])
    assert twin.play(twin.turn, Roll()) == game.play(game.turn, Roll())


def with_first_street(**changes):
    classic = load_edition()
    go, street, *others = classic.squares
    return dataclasses.replace(classic, squares=(go, dataclasses.replace(street, **changes), *others))


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: with_first_street(price=60 * 1.5), r"squares\[1\].price must be a whole number, not 90.0"),
        (lambda: with_first_street(price="60"), r"squares\[1\].price must be a whole number, not '60'"),
        (lambda: with_first_street(rents=(2, 10.5, 30)), r"squares\[1\].rents must list whole numbers"),
        (lambda: dataclasses.replace(load_edition(), host_fine=0.5), "host_fine must be a whole number"),
    ],
)
def test_an_edition_names_a_figure_that_is_no_integer(make, why):
    with pytest.raises(SetupError, match=why):
        make()


def test_an_editions_figures_may_be_numpys():
    street = load_edition().squares[1]
    assert repr(with_first_street(price=numpy.int64(60), rents=numpy.array(street.rents))) == repr(load_edition())


def test_events_can_be_matched_copied_and_turned_into_data():
    game = Game(["ann", "bob"], seed=1)
    thrown = game.play(game.turn, Roll())[0]
    assert pickle.loads(pickle.dumps(game.history)) == copy.deepcopy(game.history) == game.history
    assert dataclasses.asdict(dataclasses.replace(thrown, dice=(1, 2))) == {
        "seat": game.turn,
        "dice": (1, 2),
        "purpose": "move",
    }
    match thrown:
        case Thrown(seat, _, "move"):
            assert seat == game.turn
        case _:
            pytest.fail(f"{thrown} does not match")


def test_a_shallow_copy_plays_on_a_board_of_its_own():
    game = Game(["ann", "bob"], seed=1)
    before, twin = game.as_dict(), copy.copy(game)
    events = twin.play(twin.turn, Roll())
    assert game.as_dict() == before
    assert game.play(game.turn, Roll()) == events


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Game(["ann", "bob"], 1), "rules must be a name"),
        (lambda: Game(["ann", "bob"], {"max_rounds": 10}), "rules must be a name"),
        (lambda: Game(["ann", "bob"], edition="club.toml"), "parse_edition"),
        (lambda: Bundle(100), "deeds must be a list"),
        (lambda: Game(["ann", "bob"]).play("ann", Roll), "A class is not a command"),
    ],
)
def test_a_newcomers_slip_is_told_what_to_write(slip, advice):
    with pytest.raises((SetupError, TypeError, Refusal), match=advice):
        slip()
