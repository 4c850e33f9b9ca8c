import copy
import pickle

import pytest

from rentier.rules import Game, RandomChance, engine, load_edition, preset
from rentier.rules.defaults import default_command
from rentier.rules.invariants import violations
from tests.bots.playing import assert_replays
from tests.rules.mixes import mixed_game
from tests.rules.positions import position
from tests.support.fuzzing import seeds


def is_sound(state):
    assert not list(violations(state))
    if state.actor >= 0:
        engine.decide(state.copy(), state.actor, default_command(state), RandomChance(1))


@pytest.mark.parametrize("seed", seeds())
def test_any_mix_of_mechanics_keeps_the_invariants_has_defaults_and_replays(seed):
    for number in range(60 if seed else 6):
        _, game = mixed_game(seed * 1000 + number, watch=is_sound)
        assert game.lapses == []
        assert_replays(game)


def test_a_game_may_be_won_while_a_prisoner_owes_the_fine():
    ann, bob = {"at": 8, "jailed": True, "jail_throws": 2, "cash": 10}, {"cash": 990, "deeds": [31]}
    state = position("ann roll, ann offer bob give $10 get 31, bob accept", edition="millionaire", ann=ann, bob=bob)
    assert (state.outcome.reason, list(violations(state))) == ("goal", [])


def seen(game):
    return game.as_dict(), game.choice, game.claims, game.fortunes, game.history


def play_on(game, moves):
    for _ in range(moves):
        if game.outcome is None:
            game.play(game.awaited[0], game.default())
    return seen(game)


@pytest.mark.parametrize(
    "duplicate", [lambda game: game.copy(seed=1), copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
@pytest.mark.parametrize(
    ("edition", "rules", "waiting"),
    [("junior", "strict", "choose"), ("millionaire", "strict", "upgrade"), ("classic", "championship", "choose")],
)
def test_a_copy_made_in_the_middle_of_a_mechanic_plays_on_alike_and_apart(duplicate, edition, rules, waiting):
    options = preset(rules, load_edition(edition), parking_pot=True, dealt_deeds=1, max_rounds=50)
    game = Game(["ann", "bob", "cy"], options, edition=edition, seed=2)
    while game.waiting != waiting:
        game.play(game.awaited[0], game.default())
    game = game.copy(seed=1)
    before = seen(game)
    later = play_on(duplicate(game), 60)
    assert seen(game) == before != later
    assert play_on(game, 60) == later
