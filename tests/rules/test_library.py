import copy
import doctest
import pickle

import pytest

import rentier.rules
from rentier.rules import (
    HOST,
    Answer,
    Bid,
    Build,
    Bundle,
    Buy,
    CardDrawn,
    CloseAuction,
    Code,
    Decline,
    End,
    Game,
    Mortgage,
    Offer,
    Pass,
    Refusal,
    Resign,
    Roll,
    ScriptedChance,
    SetupError,
    preset,
)


def ann_on_baltic(rules="classic"):
    game = Game(["ann", "bob", "cy"], rules, chance=ScriptedChance([(6, 6), (1, 1), (1, 1), (1, 2)]))
    game.play("ann", Roll())
    return game


def play_defaults(game):
    while game.outcome is None:
        game.play(game.awaited[0], game.default())
    return game


def test_the_example_in_the_package_runs():
    result = doctest.testmod(rentier.rules)
    assert (result.failed, result.attempted) == (0, 3)


def test_a_seed_repeats_a_game_and_another_does_not():
    first, again, other = (play_defaults(Game(["a", "b"], preset(max_rounds=5), seed=seed)) for seed in (1, 1, 2))
    assert first.history == again.history != other.history


def test_defaults_alone_finish_a_game():
    game = play_defaults(Game(["a", "b", "c"], preset("arena", max_rounds=7), seed=1))
    assert (game.waiting, game.round, game.outcome.reason, game.awaited) == ("over", 7, "max_rounds", ())
    assert game.legal_actions("a").commands == ()


def test_a_deck_comes_round_again_in_the_same_order():
    game = play_defaults(Game(["a", "b", "c"], preset(max_rounds=200), seed=1))
    drawn = [event.card for event in game.history if isinstance(event, CardDrawn) and event.card.startswith("chest:")]
    drawn.remove("chest:free")  # it is never used, so it stays out of the deck
    assert len(drawn) > 30
    assert len(set(drawn[:15])) == 15
    assert drawn[15:] == drawn[:-15]


def test_a_refusal_is_raised_with_its_code_and_leaves_no_history():
    game = ann_on_baltic()
    before = game.history
    with pytest.raises(Refusal, match="waits for ann") as refused:
        game.play("bob", Buy())
    assert refused.value.code == game.refusal(1, Buy()).code == Code.NOT_YOUR_DECISION
    assert game.history == before


def test_an_unknown_name_is_refused():
    with pytest.raises(Refusal, match="Nobody here is called 'zed'"):
        ann_on_baltic().play("zed", Buy())


def test_legal_actions_list_commands_and_partners():
    game = ann_on_baltic()
    game.play("ann", Buy())
    game.play("cy", Resign())
    assert game.legal_actions("ann").commands == (End(), Mortgage(3), Resign())
    assert game.legal_actions("ann").partners == (1,)
    assert (game.legal_actions("bob").commands, game.legal_actions("bob").partners) == ((Resign(),), ())


def test_legal_actions_give_the_range_of_bids():
    game = ann_on_baltic()
    game.play("ann", Decline())
    game.play("bob", Bid(40))
    assert game.legal_actions("cy").commands == (Bid(41), Pass(), Resign())
    assert game.legal_actions("cy").bids == range(41, 1501)
    assert (game.auction.leader, game.auction.standing, game.awaited) == (1, 40, (0, 2))


def test_a_sealed_bid_does_not_show_in_the_position():
    game = ann_on_baltic("arena")
    game.play("ann", Decline())
    game.play("bob", Bid(40))
    assert (game.auction.leader, game.auction.standing, game.legal_actions("cy").bids) == (None, 0, range(1, 1501))


def test_a_close_with_one_bad_answer_enters_none():
    game = ann_on_baltic()
    game.play("ann", Decline())
    with pytest.raises(Refusal, match="least that you may bid is 11"):
        game.play(HOST, CloseAuction((Answer(1, 10), Answer(2, 10))))
    assert game.auction.leader is None
    game.play(HOST, CloseAuction((Answer(1, 10), Answer(2, 11))))
    assert (game.owner(3), game.sales, game.rent(3)) == (2, ((3, 11),), 4)


@pytest.mark.parametrize("duplicate", [Game.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_by_itself(duplicate):
    game = ann_on_baltic()
    game.play("ann", Decline())
    game.play("bob", Bid(40))
    before = game.as_dict(), game.auction, game.history
    twin = duplicate(game)
    twin.play("cy", Bid(50))
    twin.play(HOST, CloseAuction())
    assert (twin.players[2].cash, twin.owner(3)) == (1450, 2)
    assert (game.as_dict(), game.auction, game.history) == before


def test_a_copy_knows_nothing_of_the_sealed_answers_so_far():
    def copy_after(answer):
        game = Game(["ann", "bob", "cy"], "arena", chance=ScriptedChance([(6, 5), (1, 1), (1, 1), (1, 2)]))
        for player, command in (("ann", Roll()), ("ann", Decline()), ("bob", answer)):
            game.play(player, command)
        return game, game.copy(seed=1)

    (game, twin), (_, other) = copy_after(Bid(400)), copy_after(Pass())
    assert pickle.dumps(twin) == pickle.dumps(other)
    assert (twin.awaited, game.awaited) == ((0, 1, 2), (0, 2))
    for each in (game, twin):
        each.play("cy", Bid(50))
        each.play(HOST, CloseAuction())
    assert (game.owner(3), twin.owner(3)) == (1, 2)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Game(["ann"]), "2 to 10 players"),
        (lambda: Game(map(str, range(11))), "2 to 10 players"),
        (lambda: Game(["ann", "ann"]), "name of their own"),
        (lambda: Game("ann"), "list of names"),
        (lambda: Game(["ann", "bob"], "speed"), "choose from classic, arena"),
        (lambda: Game(["ann", "bob"], preset(houses_per_hotel=5)), "no rent for 5 houses"),
        (lambda: preset(salery=1), "did you mean salary"),
        (lambda: preset(max_rounds=0), "max_rounds must be"),
        (lambda: preset(start_cash=1.5), "start_cash must be"),
        (lambda: preset(auction="dutch"), "auction must be"),
        (lambda: preset(off_turn="no"), "off_turn must be"),
    ],
)
def test_a_table_that_cannot_play_is_refused(make, why):
    with pytest.raises(SetupError, match=why):
        make()


@pytest.mark.parametrize(
    "make",
    [lambda: Bid(1.5), lambda: Build("1"), lambda: Offer(1, [5]), lambda: Bundle(cash=-1), lambda: Bundle([5, 5])],
)
def test_a_malformed_command_cannot_be_made(make):
    with pytest.raises((TypeError, ValueError)):
        make()
