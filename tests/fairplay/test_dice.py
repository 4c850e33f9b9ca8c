from collections import Counter
from dataclasses import replace
from math import comb, exp
from random import Random

import pytest

from rentier.records.chain import Fault
from rentier.reports.fairplay.dice import dice_report
from rentier.reports.fairplay.tails import binomial_both_tails, chi_squared_tail, holm, log_binomial_tail
from rentier.reports.fairplay.throws import Throws, throws_of
from tests.support.games import find, play, records_of, reseal


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (1.145, 5, 0.95), (11.070, 5, 0.05), (20.515, 5, 0.001), (124.342, 100, 0.05)],
)
def test_the_chi_squared_tail_agrees_with_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize("hits", [0, 1, 15, 20, 21, 45, 120])
def test_the_binomial_tail_is_the_sum_of_its_terms(hits):
    exact = sum(comb(120, n) * 5 ** (120 - n) for n in range(hits, 121)) / 6**120
    assert exp(log_binomial_tail(hits, 120 - hits, 1 / 6)) == pytest.approx(exact, rel=1e-9)


def test_both_tails_of_a_coin():
    assert binomial_both_tails(1, 10, 0.5) == binomial_both_tails(9, 10, 0.5) == pytest.approx(22 / 1024)
    assert binomial_both_tails(1_000_980, 2_000_000, 0.5) == pytest.approx(0.166, abs=0.001)


def test_holm_corrects_the_smallest_most_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.005, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.025, 0.9])


def seat(name, throws, dice=(6, 6)):
    faces = Counter(die for throw in throws for die in zip(dice, throw, strict=True))
    doubles = sum(len(set(throw)) == 1 < len(throw) for throw in throws)
    return Throws("t-1-1", "t", name, name.encode(), dice, len(throws), doubles, faces)


def thrown(luck, turns, faces=range(1, 7)):
    """A double earns another throw, so the number of throws depends on what they show."""
    throws = []
    while turns:
        throws.append(luck.choices(faces, k=2))
        turns -= throws[-1][0] != throws[-1][1]
    return throws


@pytest.mark.long
def test_fair_dice_are_flagged_at_about_the_stated_rate():
    luck = Random(1)
    reports = [dice_report(seat(name, thrown(luck, 100)) for name in "abc") for _ in range(1000)]
    lines = [line for report in reports for line in report.players]
    assert 0.04 < sum(line.faces_p < 0.05 for line in lines) / len(lines) < 0.06
    assert 0.025 < sum(line.doubles_p < 0.05 for line in lines) / len(lines) < 0.06
    assert 3 <= sum(any(line.flagged for line in (*x.events, *x.players)) for x in reports) <= 16


def test_a_loaded_die_and_too_many_doubles_are_found_among_fair_players():
    luck = Random(2)
    fair = [seat(f"fair {n}", thrown(luck, 400)) for n in range(30)]
    loaded = seat("sixes", thrown(luck, 400, [1, 2, 3, 4, 5, 6, 6]))
    doubled = seat("doubles", thrown(luck, 300) + [(face, face) for face in range(1, 7)] * 12)
    flagged = [line for line in dice_report([*fair, loaded, doubled]).players if line.flagged]
    assert {line.player: line.faces_p < line.doubles_p for line in flagged} == {"sixes": True, "doubles": False}


def test_too_few_throws_are_not_judged():
    [line] = dice_report([seat("ann", [(6, 6)] * 59)]).players
    assert (line.faces_p, line.doubles_p, line.corrected_p, line.flagged) == (None, None, None, False)


def test_other_dice_have_their_own_expectations():
    [mixed] = dice_report([seat("ann", [(a, b) for a in range(1, 5) for b in range(1, 9)] * 5, (4, 8))]).players
    assert (mixed.freedom, mixed.chi_squared, mixed.doubles, mixed.expected_doubles) == (10, 0, 20, 20)
    [lone] = dice_report([seat("ann", [(face,) for face in range(1, 7)] * 20, (6,))]).players
    assert (lone.faces_p, lone.doubles_p) == (1, None)


def test_the_speed_die_is_counted_by_itself_and_has_no_part_in_doubles():
    game = play(max_rounds=15, speed_die=True)
    throws = [x.thrown for record in records_of(game) for x in record.events if x.HasField("thrown")]
    third = [throw.dice[0] for throw in throws if len(throw.dice) == 1]
    pairs = [throw.dice for throw in throws if len(throw.dice) == 2]
    [event] = dice_report(throws_of(game)).events
    assert (event.throws, event.doubles) == (len(pairs), sum(a == b for a, b in pairs))
    assert [(die.speed, die.expected) for die in event.faces] == [(False, len(pairs) / 3), (True, len(third) / 6)]
    assert event.faces[1].counts == tuple(third.count(face) for face in range(1, 7))


@pytest.mark.parametrize(("sixes", "freedom", "flagged"), [(119, 5, False), (120, 10, True)])
def test_a_loaded_speed_die_is_found_once_it_has_been_thrown_enough(sixes, freedom, flagged):
    even = seat("ann", [(a, b) for a in range(1, 7) for b in range(1, 7)] * 5)
    [line] = dice_report([replace(even, speed_faces=Counter({6: sixes}))]).players
    assert (line.freedom, line.flagged, line.faces_p is None) == (freedom, flagged, False)


def test_games_with_the_same_dice_count_once_for_the_event():
    short, long, other = (play(seed=seed, max_rounds=rounds) for seed, rounds in [(1, 5), (1, 9), (2, 5)])
    counts = [sum(event.HasField("thrown") for x in records_of(game) for event in x.events) for game in (long, other)]
    [event] = dice_report(each for game in (short, long, other) for each in throws_of(game)).events
    assert (event.throws, sum(event.faces[0].counts)) == (sum(counts), 2 * sum(counts))


def test_an_impossible_throw_is_damage():
    records = records_of(play(max_rounds=2))
    record, throw = find(records, "thrown")
    throw.dice[0] = 7
    with pytest.raises(Fault, match=f"record {record.seq}: it holds a throw"):
        throws_of(reseal(records))
