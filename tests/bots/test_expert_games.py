"""`expert` in whole games, and the programs that train and measure it."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import expert as benchmark
from rentier.bots import Erratic, Expert, Trader, next_move
from rentier.bots.expert.evaluation import FEATURES
from rentier.bots.expert.weights import WEIGHTS
from rentier.rules import Game, OfferAccepted, load_edition, preset
from rentier.rules.conflicts import conflicts
from rentier.rules.edition_file import packaged_names
from rentier.rules.presets import PRESETS
from tests.bots.playing import play_game, total

HOUSE_RULES = [
    {"no_auctions": True, "parking_pot": True, "lap_before_buying": True, "no_rent_in_jail": True},
    {"start_cash": 0, "salary": 0, "jail_fine": 0},
    {"start_cash": 10**6, "houses_per_hotel": 1, "builds_per_turn": 1},
]


def python(*arguments, **variables):
    root, command = Path(__file__).parents[2], [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=root, env=os.environ | variables, check=True, capture_output=True).stdout


@pytest.mark.parametrize("name", packaged_names())
def test_it_plays_every_edition_with_no_lapse(name):
    edition = load_edition(name)
    game = play_game([Expert, Erratic, Expert], preset("arena", edition, max_rounds=12), edition=edition)
    assert game.lapses == []


@pytest.mark.long
@pytest.mark.parametrize("name", packaged_names())
def test_it_plays_every_preset_that_an_edition_allows_with_no_lapse(name):
    edition = load_edition(name)
    for rules in PRESETS:
        if not any(conflicts(edition, options := preset(rules, edition, max_rounds=40), 3)):
            assert play_game([Expert, Erratic, Expert], options, f"{name}/{rules}", edition=edition).lapses == []


@pytest.mark.parametrize("options", HOUSE_RULES)
def test_it_plays_under_odd_house_rules_with_no_lapse(options):
    assert play_game([Expert, Trader, Expert], preset("classic", max_rounds=30, **options)).lapses == []


def test_experts_trade_with_each_other_and_a_seed_repeats_their_game():
    first, second = (play_game([Expert] * 4, preset("arena", max_rounds=20), 3) for _ in range(2))
    assert first.moves == second.moves
    assert any(isinstance(event, OfferAccepted) for event in first.events)


def test_it_plays_in_a_loop_of_ones_own():
    game, bots = Game(["ann", "bob", "cy"], preset("classic", max_rounds=15), seed=1), [Expert() for _ in range(3)]
    while not game.outcome:
        game.play(*next_move(bots, game))
    assert all(player.deeds for player in game.players)


@pytest.mark.long
def test_its_games_do_not_depend_on_the_order_of_hashes():
    code = "from tests.bots.test_expert_games import *; print(play_game([Expert] * 4, preset('arena')).moves)"
    first, second = (python("-c", code, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second
    assert b"Accept" in first


@pytest.mark.long
def test_it_wins_far_more_than_its_share_against_traders():
    assert total(["expert", "trader", "trader", "trader"], 60).wins[0] >= 24


@pytest.mark.long
def test_training_writes_other_weights_for_the_same_features(tmp_path):
    python("-m", "training.expert", "--games", 8, "--jobs", 1, "--out", tmp_path / "weights.py")
    fitted = runpy.run_path(str(tmp_path / "weights.py"))["WEIGHTS"]
    assert tuple(fitted) == tuple(WEIGHTS) == FEATURES
    assert fitted != WEIGHTS
    assert min(fitted.values()) >= 0 < max(fitted.values())


def test_the_benchmark_reports_a_miss(capsys):
    assert benchmark.play(benchmark.Match(2, "wary", rivals=1, least=0.99), seed=1, jobs=1)
    assert capsys.readouterr().out.endswith("0 lapses  MISSED\n")
