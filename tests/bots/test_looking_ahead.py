"""A sampled game has all that its seat knows, and nothing more."""

import copy
import pickle

import pytest

from rentier.bots import Bot, Buyer, Erratic, next_move, view_of
from rentier.rules import Bid, Decline, Game, Pass, RandomChance, load_edition, preset
from rentier.rules.edition_file import packaged_names
from rentier.rules.invariants import violations
from tests.bots.playing import everything, play_game
from tests.rules.test_library import ann_on_baltic

NAMES = ["ann", "bob", "cy"]
AUCTIONING = [name for name in packaged_names() if name not in ("junior", "forest", "rivals")]  # those have no auctions


def new_game(name, **luck):
    edition = load_edition(name)
    return Game(NAMES, preset("arena", edition, max_rounds=20), edition=edition, **luck)


def played_on(game, moves=15):
    for _ in range(moves):
        if game.outcome is None:
            game.play(*next_move([Buyer() for _ in game.players], game))
    return game.history


@pytest.mark.parametrize("name", packaged_names())
def test_no_sample_differs_with_the_dice_and_cards_to_come(name):
    dice = RandomChance(1)
    game, bots = new_game(name, seed=1, chance=dice), [Erratic() for _ in NAMES]
    futures_differ = []
    for _ in range(5):
        other, its_dice = copy.deepcopy((game, dice))
        its_dice.throw(0, (6,))
        for seat, seed in enumerate((None, 7, 8)):
            sample, its_sample = (view_of(each, seat).sample_game(seed) for each in (game, other))
            assert played_on(sample) == played_on(its_sample)
        futures_differ.append(played_on(other) != played_on(copy.deepcopy(game)))
        for _ in range(7):
            game.play(*next_move(bots, game))
    assert all(futures_differ)


@pytest.mark.parametrize("name", AUCTIONING)
def test_no_view_or_sample_differs_with_a_rivals_sealed_answer(name):
    game = new_game(name, seed=1)
    while game.auction is None:
        game.play(game.awaited[0], game.default())
    me, rival, _ = game.awaited
    bids, shown = game.legal_actions(rival).bids, set()
    for answer in (None, Pass(), Bid(bids[0]), Bid(bids[-1])):
        branch = copy.deepcopy(game)
        if answer:
            branch.play(rival, answer)
        view = view_of(branch, me)
        shown.add((view.auction, view.legal, pickle.dumps(view.sample_game()), pickle.dumps(view.sample_game(2))))
    assert len(shown) == 1


def test_a_sample_keeps_the_seats_own_sealed_bid_and_every_open_one():
    sealed, open_ = ann_on_baltic("arena"), ann_on_baltic()
    for game in (sealed, open_):
        for seat, command in enumerate((Decline(), Bid(40), Bid(50))):
            game.play(seat, command)
    sample = view_of(sealed, "bob").sample_game()
    assert (sample.awaited, sample.copy().awaited) == ((0, 2), (0, 1, 2))
    sample.play("ann", Pass())
    sample.play("cy", Bid(9))
    assert (sample.owner(3), sample.sales) == (1, ((3, 10),))
    assert view_of(open_, "ann").sample_game().auction == open_.auction


@pytest.mark.parametrize("name", packaged_names())
def test_a_hosted_bot_searches_from_the_real_position_and_leaves_the_game_alone(name):
    futures = []

    class Searcher(Bot):
        def on_roll(self, view):
            sample = view.sample_game()
            assert everything(sample._state) == everything(view._state)
            futures.append((played_on(sample, 6), played_on(view.sample_game(), 6)))
            assert not list(violations(sample._state))

    edition = load_edition(name)
    options = preset("arena", edition, max_rounds=4)
    first, again, unsearched = (
        play_game([kind, Buyer], options, edition=edition) for kind in (Searcher, Searcher, Bot)
    )
    assert (first.lapses, again.lapses, first.events) == ([], [], unsearched.events)
    half = len(futures) // 2
    assert futures[:half] == futures[half:]
    assert any(one != other for one, other in futures)


def test_a_hosted_bot_cannot_find_the_sealed_bids_that_came_before_its_own():
    def samples_beside(rival):
        samples = []

        class Searcher(Bot):
            def on_auction(self, view):
                samples.append(pickle.dumps(view.sample_game(1)))

        # The rival throws first, and so is asked first.
        game = play_game([rival, Searcher], preset("arena", max_rounds=3), 2)
        assert game.moves[0][0] == 0
        return samples[0], game.state.sales[0]

    class Bidder(Bot):
        def on_auction(self, view):
            return Bid(400)

    (sample, sale), (other, other_sale) = samples_beside(Bidder), samples_beside(Bot)
    assert sample == other
    assert sale != other_sale
