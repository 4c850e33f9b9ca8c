"""Bots in a `Game` that the user runs."""

import copy

import pytest

from rentier.bots import Bot, Buyer, Cautious, Erratic, Trader, ask, next_move, view_of
from rentier.rules import (
    Bid,
    Build,
    Buy,
    Claim,
    Code,
    Decline,
    Game,
    Mortgage,
    Refusal,
    Resign,
    Roll,
    load_edition,
    preset,
)
from rentier.rules.edition_file import packaged_names
from tests.bots.playing import play_game
from tests.rules.test_library import ann_on_baltic


def play_out(game, kinds):
    bots = [kind() for kind in kinds]
    while game.outcome is None:
        game.play(*next_move(bots, game))
    return game


@pytest.mark.parametrize(
    ("name", "rules"), [*((name, "arena") for name in packaged_names()), ("classic", "classic"), ("classic", "strict")]
)
def test_a_loop_plays_the_game_that_a_host_would(name, rules):
    edition = load_edition(name)
    kinds = [Trader, Erratic if rules == "arena" else Buyer, Cautious]
    options = preset(rules, edition, max_rounds=12)
    game = play_out(Game(["p0", "p1", "p2"], options, edition=edition, seed=5), kinds)
    assert list(game.history) == play_game(kinds, options, 5, edition=edition).events


def test_a_deep_copy_keeps_the_dice_and_the_bots_randomness():
    game, bots = Game(["ann", "bob"], preset(max_rounds=8)), [Erratic(), Erratic()]
    for _ in range(5):
        game.play(*next_move(bots, game))
    twin = copy.deepcopy(game)
    assert play_out(twin, [Erratic] * 2).history == play_out(game, [Erratic] * 2).history


def test_each_seat_has_its_own_randomness_which_goes_on_from_view_to_view():
    def draws(seed):
        game = Game(["ann", "bob"], seed=seed)
        return [view_of(game, seat).random.random() for seat in (0, 1, "ann", "bob")]

    assert draws(1) == draws(1)
    assert len({*draws(1), *draws(2), *draws(None), *draws(None)}) == 16


def test_a_view_stays_as_it_was():
    game = ann_on_baltic()
    view = view_of(game, "ann")
    game.play("ann", Buy())
    assert (view.me.cash, view.waiting, view.owner(3)) == (1500, "buy", None)


def test_the_awaited_seat_gets_the_default_and_another_seat_nothing():
    game = ann_on_baltic()
    assert [ask(Bot(), game, "ann"), ask(Buyer(), game, "ann"), ask(Buyer(), game, "bob")] == [Decline(), Buy(), None]


def test_a_seat_that_is_not_awaited_may_claim_or_act_between_turns():
    class Pawner(Bot):
        def on_claim(self, view):
            return None

        def on_between_turns(self, view):
            return Mortgage(view.me.deeds[0])

    game = Game(["ann", "bob"], preset("strict", dealt_deeds=4), seed=1)
    idle = 1 - game.turn
    assert ask(Pawner(), game, idle) == Mortgage(game.players[idle].deeds[0])
    assert next_move([Pawner(), Pawner()], game)[0] == idle
    while not game.claims:
        game.play(game.awaited[0], game.default())
    owner = game.claims[0].owner
    assert (ask(Bot(), game, owner), ask(Pawner(), game, owner)) == (Claim(), None)
    assert next_move([Bot(), Bot()], game) == (owner, Claim())


def test_a_bots_failure_reaches_the_caller():
    class Broken(Bot):
        def on_buy(self, view):
            return Build(3)

        def on_auction(self, view):
            return Resign() if view.me.seat else Bid(1 // 0)

    game = ann_on_baltic()
    with pytest.raises(Refusal, match=r"Broken\.on_buy returned Build\(square=3\)"):
        ask(Broken(), game, "ann")
    game.play("ann", Decline())
    with pytest.raises(ZeroDivisionError):
        ask(Broken(), game, "ann")
    with pytest.raises(Refusal, match="a bid or a pass"):
        ask(Broken(), game, "bob")


def test_a_note_with_a_methods_name_does_not_hide_the_method():
    bot, game = Bot(), Game(["ann", "bob"])
    bot.on_roll = 3
    assert ask(bot, game, game.turn) == Roll()


@pytest.mark.parametrize("seat", [-1, 3, "zed", 1.0])
def test_a_seat_that_is_not_there_is_refused(seat):
    with pytest.raises(Refusal) as refused:
        view_of(ann_on_baltic(), seat)
    assert refused.value.code == Code.NO_SUCH_PLAYER


def test_other_mistakes_are_named():
    game = Game(["ann", "bob"], preset(max_rounds=1))
    with pytest.raises(TypeError, match=r"such as Trader\(\)"):
        ask(Trader, game, 0)
    with pytest.raises(ValueError, match="2 seats"):
        next_move([Bot()], game)
    with pytest.raises(Refusal, match="The game is over"):
        next_move([Bot(), Bot()], play_out(game, [Bot, Bot]))
