"""The intervals of `rentier simulate`, on made-up games whose true chances are known."""

from collections import Counter
from dataclasses import astuple
from random import Random

import pytest

from rentier.bots.simulation import SimulationPlan
from rentier.bots.simulation.intervals import grouped_interval
from rentier.bots.simulation.results import PlayedGame
from rentier.bots.simulation.totals import SimulationTotals
from rentier.rules import load_edition, preset


def scores(bots, winners, same_dice=False):
    """`winners` has an index into `bots` for each game."""
    plan = SimulationPlan(tuple(bots), (), load_edition(), preset("arena"), 1, same_dice=same_dice)
    totals = SimulationTotals.empty(plan)
    for number, winner in enumerate(winners, start=1):
        seating = plan.seating(number)
        names, ranking = [bots[index] for index in seating], (seating.index(winner),)
        totals.add_game(PlayedGame(number, seating, names, ranking, (), "", 0, 0, [], {}, []))
    return {score.name: astuple(score)[1:6] for score in totals.scores()}


def test_games_with_dice_of_their_own_get_wilsons_interval():
    assert scores(["buyer", "trader"], [0] * 20 + [1] * 80) == {
        "buyer": pytest.approx((1, 20, 0.2, 0.1334, 0.2888), abs=1e-4),
        "trader": pytest.approx((1, 80, 0.8, 0.7112, 0.8666), abs=1e-4),
    }


def test_a_bot_with_several_seats_gets_the_figures_of_one_seat():
    found = scores(["trader", "buyer", "buyer"], [0] * 20 + [1] * 50 + [2] * 30)
    assert found["buyer"] == pytest.approx((2, 80, 0.4, 0.7112 / 2, 0.8666 / 2), abs=1e-4)
    assert scores(["buyer"] * 4, [0, 0, 3]) == {"buyer": (4, 3, 0.25, 0.25, 0.25)}


def test_games_that_share_dice_and_always_end_alike_count_as_one():
    found = scores(["buyer", "trader"], [0] * 40 + [1] * 160, same_dice=True)
    assert found["buyer"] == pytest.approx((1, 40, 0.2, 0.1334, 0.2888), abs=1e-4)


def test_the_interval_narrows_when_the_dice_decide_and_each_bot_has_had_them():
    *_, low, high = scores(["buyer", "trader"], [0, 1] * 100, same_dice=True)["buyer"]
    assert 0.48 < low < 0.5 < high < 0.52  # independent games would give 0.43 to 0.57


def wins_in_a_rotation(luck, rate, kind):
    """Of four games, each of which is won with the chance `rate`."""
    if kind == "the bot decides":  # the same dice give the same result from every seat
        return 4 * (luck.random() < rate)
    if kind == "the dice decide" and luck.random() < 0.7:  # one seat wins, whoever has it
        return int(luck.random() < 4 * rate)
    return sum(luck.random() < rate for _ in range(4))


@pytest.mark.parametrize("kind", ["the bot decides", "the dice decide", "neither"])
@pytest.mark.parametrize("rate", [0.08, 0.24])
@pytest.mark.parametrize("rotations", [5, 25, pytest.param(250, marks=pytest.mark.long)])
def test_the_interval_holds_the_true_rate_95_times_in_100(rotations, rate, kind):
    luck, runs, held = Random(1), 1000, 0
    for _ in range(runs):
        low, high = grouped_interval(Counter(wins_in_a_rotation(luck, rate, kind) for _ in range(rotations)), 4)
        held += low <= rate <= high
    print(f"\n{rotations=}, {rate=}, {kind}: {held / runs:.1%}")
    assert 0.93 <= held / runs <= (0.97 if rotations > 100 else 1)
