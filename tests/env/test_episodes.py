"""Observations, rewards, endings and refusals in both environments."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rentier.bots import Bot, view_of
from rentier.env import Encoding, OneSeatEnv, env
from rentier.rules import ClaimMade, Game, Roll, ScriptedChance, SetupError, load_edition, preset
from rentier.rules import commands as c
from tests.env.playing import EDITIONS, decisions, play, quick_only


def test_an_observation_lists_the_players_from_the_observer_on():
    game = Game(["ann", "bob", "cy"], "arena", chance=ScriptedChance([(6, 5), (1, 1), (1, 2), (1, 2)]))
    for command in (Roll(), c.Buy(), c.Mortgage(3), c.Offer(1, c.Bundle([3]), c.Bundle(cash=300))):
        game.play("ann", command)
    encoding = Encoding()
    observation = encoding.observation(view_of(game, "bob"))
    fields = {name: observation[where] for name, where in encoding.fields.items()}
    assert fields["cash"] == pytest.approx([1, 1, 1470 / 1500, 0])
    assert fields["offer_cash"] == pytest.approx([0, 0.2])
    assert {name: values.nonzero()[0].tolist() for name, values in fields.items() if values.any()} == {
        **{"seat": [1], "turn": [2], "starter": [2], "playing": [0, 1, 2], "cash": [0, 1, 2], "offers_made": [2]},
        **{"at": [0, 40, 80 + 3], "deeds": [2 * 28 + 1], "mortgaged": [1], "bank": [0, 1], "round": [0]},
        **{"decision": [5], "offer_seats": [2, 4 + 0], "offer_deeds": [1], "offer_cash": [1]},
    }


@pytest.mark.parametrize("edition", quick_only("junior", EDITIONS))
def test_each_agent_ends_with_its_place_and_the_rewards_add_up_to_zero(edition):
    options = preset("arena", load_edition(edition), max_rounds=60, start_cash=load_edition(edition).start_cash // 3)
    environment, random, ends = env(4, options, edition=edition, offers=False), np.random.default_rng(1), {}
    environment.reset(seed=1)
    for agent in environment.agent_iter():
        observation, reward, terminated, truncated, info = environment.last()
        assert not truncated
        if terminated:
            ends[agent] = info["place"], reward
        else:
            assert reward == 0
        environment.step(None if terminated else random.choice(observation["action_mask"].nonzero()[0]))
    ranking = [f"player_{seat}" for seat in environment.game.outcome.ranking]
    assert [ends[agent] for agent in ranking] == [(1, 1), (2, -1 / 3), (3, -1 / 3), (4, -1 / 3)]


def test_rules_with_no_limit_get_the_hosts():
    environment = env(rules="classic")
    environment.reset()
    assert environment.game.options.max_rounds == 1000


def test_rents_are_claimed_for_an_agent():
    environment = env(2, preset("strict", dealt_deeds=4, max_rounds=25), offers=False)
    assert sum(1 for _ in decisions(environment, 2))
    assert any(isinstance(event, ClaimMade) for event in environment.game.history)


def test_resets_after_a_seed_give_new_games_that_repeat():
    def games():
        environment = env()
        for seed in (5, None, None):
            environment.reset(seed=seed)
            yield repr(environment.game.history)

    assert len(set(games())) == 3
    assert list(games()) == list(games())


def test_a_pickled_environment_plays_on_alike():
    environment = env(edition="empire")
    environment.reset(seed=1)
    twin = pickle.loads(pickle.dumps(environment))
    play(environment, "roll")
    play(twin, "roll")
    assert twin.game.history == environment.game.history
    assert (twin.last()[0]["observation"] == environment.last()[0]["observation"]).all()


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (1, ValueError, r"1 \(end\) is not in the mask of this roll"),
        (-1, ValueError, "no action -1"),
        (None, TypeError, "whole number"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, error, words):
    environment = env()
    environment.reset(seed=1)
    before = environment.game.history
    with pytest.raises(error, match=words):
        environment.step(action)
    assert environment.game.history == before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: env(5, edition="junior"), "2 to 4 players"),
        (lambda: env(rules="arnea"), "no rules called"),
        (lambda: env(rules="championship", edition="empire"), "does not suit"),
        (lambda: OneSeatEnv(["trador"]), "one of random"),
        (lambda: OneSeatEnv("trader"), "list of bots"),
        (lambda: OneSeatEnv(seat=4), "from 0 to 3"),
    ],
)
def test_a_bad_setting_is_refused_at_once(make, words):
    with pytest.raises(SetupError, match=words):
        make()


def test_an_encoding_refuses_a_game_that_does_not_fit():
    with pytest.raises(ValueError, match="has 3 players, and the encoding is for 2"):
        Encoding(players=2).mask(view_of(Game(["ann", "bob", "cy"]), 0))
    with pytest.raises(ValueError, match="a game of junior, and the encoding is for classic"):
        Encoding().observation(view_of(Game(["ann", "bob"], edition="junior"), 0))


def test_one_seat_plays_the_default_for_an_action_outside_the_mask():
    environment = OneSeatEnv(["buyer"], preset("arena", max_rounds=30), seat=1)
    _, info = environment.reset(seed=1)
    terminated = False
    while not terminated:
        assert 1 in environment.game.awaited
        _, reward, terminated, _, info = environment.step(info["action_mask"].argmin())
        assert info["illegal"]
    assert (reward, info["place"], environment.game.players[1].deeds) == (-1, 2, ())
    with pytest.raises(RuntimeError, match="call reset"):
        environment.step(0)


def test_one_seat_draws_its_seat_for_each_game():
    environment, seats = OneSeatEnv([Bot, Bot]), set()
    for seed in range(12):
        observation, _ = environment.reset(seed=seed)
        seats.add(observation[environment.encoding.fields["seat"]].argmax())
    assert seats == {0, 1, 2}


def test_a_rivals_failure_is_not_hidden():
    class Broken(Bot):
        def on_roll(self, view):
            raise ZeroDivisionError

    environment = OneSeatEnv([Broken], seat=0)
    with pytest.raises(ZeroDivisionError):
        environment.reset(seed=1), [environment.step(environment.action_masks().argmin()) for _ in range(20)]


@pytest.mark.long
@pytest.mark.parametrize("missing", ["pettingzoo", "gymnasium", "numpy"])
def test_without_the_extra_the_import_says_what_to_install(missing):
    program = f"import sys; sys.modules[{missing!r}] = None; import rentier.env"
    error = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert f"rentier.env needs {missing}" in error
    assert "extra `env`" in error


@pytest.mark.parametrize("kind", [str, Path])
def test_an_edition_may_be_given_as_its_file(tmp_path, kind):
    (file := tmp_path / "club.toml").write_text('name = "club"\nextends = "classic"\nstart_cash = 900\n')
    table = env(edition=kind(file))
    table.reset(seed=1)
    assert [player.cash for player in table.game.players] == [900] * 4
