"""The test behind `rentier compare`, on made-up pairs of games whose true chances are known."""

from collections import Counter
from math import log
from random import Random

import pytest

from rentier.bots.simulation.sequential_test import SequentialTest
from tests.support.size import sized

GAIN, LOSS, BOTH_WON, BOTH_LOST = (True, False), (False, True), (True, True), (False, False)


def decided(pairs, margin=0.03, alpha=0.05, beta=0.05):
    test = SequentialTest(margin, alpha, beta)
    while test.verdict == "undecided":
        test.add(*next(pairs))
    return test


def pairs_with(difference, unlike, luck):
    """In a share `unlike` of them, only one version wins."""
    while True:
        draw = luck.random()
        yield GAIN if draw < (unlike + difference) / 2 else LOSS if draw < unlike else BOTH_LOST


def shares_of_verdicts(runs, difference, unlike, **terms):
    luck = Random(1)
    tests = [decided(pairs_with(difference, unlike, luck), **terms) for _ in range(runs)]
    shares = Counter({verdict: count / runs for verdict, count in Counter(x.verdict for x in tests).items()})
    print(f"\n{difference=}, {unlike=}: {dict(shares)}, in {2 * sum(x.pairs for x in tests) / runs:.0f} games")
    return shares


@pytest.mark.parametrize(
    ("pair", "verdict", "pairs"),
    [
        # Each gain multiplies the ratio by 0.515 / 0.5, and 1.03 ** 125 is the first power over 2 / 0.05.
        (GAIN, "better", 125),
        (LOSS, "worse", 125),
        # Each tie multiplies it by 0.97, and 0.97 ** 99 is the first power under 0.05.
        (BOTH_WON, "same", 99),
        (BOTH_LOST, "same", 99),
    ],
)
def test_a_run_of_one_result_stops_where_the_ratio_crosses_its_bound(pair, verdict, pairs):
    test = decided(iter([pair] * 200))
    assert (test.verdict, test.pairs) == (verdict, pairs)


@pytest.mark.parametrize("counts", [(8, 0, 117), (0, 8, 117), (30, 21, 49), (5, 3, 0), (0, 0, 9), (1, 40, 2)])
@pytest.mark.parametrize("difference", [0, 0.03, -0.2])
def test_the_likelihood_is_the_highest_that_a_search_finds(counts, difference):
    def at(unlike):
        chances = (unlike + difference) / 2, (unlike - difference) / 2, 1 - unlike
        return sum(count * log(max(chance, 1e-300)) for count, chance in zip(counts, chances, strict=True))

    best = max(at(abs(difference) + (1 - abs(difference)) * step / 1000) for step in range(1001))
    assert SequentialTest(0.03, 0.05, 0.05, *counts)._log_likelihood(difference) == pytest.approx(best, abs=0.01)


@pytest.mark.long
@pytest.mark.parametrize("unlike", sized(usual=[0.16, 0.4], full=[0.04, 0.3]))
def test_it_errs_about_as_often_as_it_says(unlike):
    """The limits are 5%, give or take three standard errors. A test that never erred would be needlessly slow."""
    runs, margin = sized(usual=(600, 0.15), full=(2000, 0.03))
    slack = 3 * (0.05 * 0.95 / runs) ** 0.5
    equal, better = (shares_of_verdicts(runs, difference, unlike, margin=margin) for difference in (0, margin))
    assert 0.01 < equal["better"] + equal["worse"] < 0.05 + slack
    assert 0.01 < 1 - better["better"] < 0.05 + slack
    assert better["worse"] < 0.005


def test_alpha_and_beta_each_govern_their_own_error():
    def errors(**terms):
        equal, worse = (shares_of_verdicts(100, difference, 0.5, margin=0.3, **terms) for difference in (0, -0.3))
        return 1 - equal["same"], 1 - worse["worse"]

    (false_alarms, few_misses), (few_false_alarms, misses) = errors(alpha=0.4, beta=0.01), errors(alpha=0.01, beta=0.4)
    assert max(few_misses, few_false_alarms) < 0.04
    assert 0.15 < false_alarms < 0.45
    assert 0.15 < misses < 0.45
