"""The ratings, the choice of tables and the final's schedule, on games whose odds are known."""

from collections import Counter
from math import log
from random import Random
from statistics import fmean

import pytest

from rentier.domain.ladder import final, next_records
from rentier.domain.ladder.matchmaking import next_table
from rentier.domain.ladder.ratings import HOUSE_RATING, interval_of
from rentier.domain.ladder.settings import whole_settings
from rentier.domain.ladder.state import LadderState
from rentier.ladder.drawing import Drawing
from rentier.ladder.reports import roster
from rentier.platform.slices import result_at_once
from rentier.v1.ladder_log_pb2 import MATCH_KIND_LADDER, LadderRecord, LadderSettings, MatchEnded

HOUSE = 3


def ladder_with(entrants, **settings):
    house = [{"player_id": f"house-{n}", "name": f"house {n}"} for n in range(HOUSE)]
    settings = whole_settings(LadderSettings(**settings), has_roster=False)
    state = LadderState.opened(LadderRecord(opening={"settings": settings, "house_bots": house}))
    for number in range(entrants):
        state.apply(LadderRecord(entered={"player_id": f"p{number}", "name": str(number)}))
        accept(state, f"p{number}")
    return state


def accept(state, player_id):
    version = len(state.versions) + 1
    state.apply(LadderRecord(submitted={"version": version, "player_id": player_id}))
    state.apply(LadderRecord(tried={"version": version}))
    return version


def count(state, rankings):
    state.apply(LadderRecord(match_drawn={"number": 1, "kind": MATCH_KIND_LADDER, "versions": rankings[0]}))
    state.apply(LadderRecord(match_ended={"number": 1, "games": [{"ranking": each} for each in rankings]}))


def rate(state):
    state.apply(LadderRecord(rated=result_at_once(next_records.ratings(state))))
    return {line.version: line for line in state.ladder.rated.ratings}


def race(table, points, random):
    """A lead of 400 points gives odds of 10 to 1 on finishing ahead."""
    return sorted(table, key=lambda version: log(random.expovariate(10 ** (points[version] / 400))))


def test_the_order_of_the_games_changes_no_rating():
    random, first, second = Random(1), ladder_with(9), ladder_with(9)
    games = [random.sample(range(1, 13), 4) for _ in range(60)]
    for number, game in enumerate(games):
        count(first, [game])
        if number % 20 == 0:
            rate(first)
    for game in reversed(games):
        count(second, [game])
    assert rate(first) == rate(second)
    assert fmean(rate(first)[version].rating for version in first.house) == pytest.approx(HOUSE_RATING, abs=0.01)
    assert LadderState(first.snapshot()).snapshot() == first.snapshot()


def test_about_95_in_100_intervals_hold_the_true_strength():
    random, inside = Random(2), []
    for _ in range(12):
        state = ladder_with(29)
        points = {version: random.gauss(0, 120) for version in state.versions}
        for _ in range(400):
            count(state, [race(random.sample(list(points), 4), points, random)])
        lines = rate(state)
        shift = fmean(line.rating for line in lines.values()) - fmean(points.values())
        inside += [low <= points[v] + shift <= high for v, line in lines.items() for low, high in [interval_of(line)]]
    assert 0.92 <= fmean(inside) <= 0.98


def test_most_games_go_to_a_new_version_and_to_places_that_are_close():
    random, state = Random(3), ladder_with(12)
    alone, close = state.playing[:2], state.playing[2:]
    points = dict.fromkeys(range(1, 20), 0) | dict(zip(alone, (-400, 400), strict=True))

    def play(matches):
        seated = Counter()
        for _ in range(matches):
            seated.update(table := next_table(state, 0, (), random.randbytes(8)))
            assert len(set(table)) == 4
            count(state, [race(table, points, random) for _ in table])
            rate(state)
        return seated

    play(20)
    seated = play(80)
    assert 2 * max(seated[version] for version in alone) < fmean(seated[version] for version in close)
    newcomer = accept(state, "p5")
    assert play(10)[newcomer] == 10


def test_a_ladder_whose_versions_have_enough_games_slows_down_until_a_new_one_comes():
    state = ladder_with(1, enough_games=4)
    count(state, [[1, 2, 3, 4]] * 4)
    assert not next_table(state, 299_000, (), b"")
    assert next_table(state, 300_000, (), b"")
    assert accept(state, "p0") in next_table(state, 1, (), b"")


@pytest.mark.parametrize("finalists", [1, 4, 5, 14])
def test_every_finalist_plays_once_in_each_round_of_the_final(finalists):
    state = ladder_with(finalists, final_rounds=6)
    state.apply(LadderRecord(previous_hash=b"seed", final_began={"versions": state.playing}))
    tables = [final.versions_at(state, number + 1) for number in range(final.table_count(state))]
    assert {len(set(table)) for table in tables} == {4}
    seated = Counter(version for table in tables for version in table if version not in state.house)
    assert seated == dict.fromkeys(state.playing, 6)
    assert len({frozenset(table) for table in tables}) > len(tables) // 6 or finalists <= 4


def test_a_build_that_keeps_failing_holds_up_only_its_own_tables_and_the_final_not_for_ever(monkeypatch):
    now_ms = [0]
    monkeypatch.setattr("rentier.ladder.drawing.steady_clock", lambda: now_ms[0])
    state, drawing = ladder_with(8), Drawing(Random(4).randbytes)
    state.apply(LadderRecord(final_began={"versions": state.playing}))
    first = drawing.next_match([state], 0)[1]
    broken, voids = first.versions[0], 0
    ended = MatchEnded(void_reason="no compiler", failures=[{"version": broken, "kind": "FAILURE_KIND_BUILD"}])
    while not drawing.must_play(state, broken):
        assert drawing.next_match([state], 0)[1] == first
        drawing.note_ending(state, first, ended)
        assert broken not in drawing.next_match([state], 0)[1].versions
        now_ms[0], voids = now_ms[0] + 300_000, voids + 1
    assert voids == 11
    assert not drawing.must_play(state, first.versions[1])


def test_the_results_give_equal_ratings_one_rank():
    state = ladder_with(3, table_size=2)
    count(state, [[4, 1], [1, 4], [5, 1], [1, 5], [1, 6]])
    rate(state)
    assert [each.ladder.rank for each in roster(state, {})] == [1, 1, 3]
