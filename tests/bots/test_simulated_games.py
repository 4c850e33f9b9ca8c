"""Who sits where in a simulation, with which dice, and what is kept of its games."""

import sys
from collections import Counter
from dataclasses import replace

import pytest

from rentier.audit import audit_file
from rentier.bots.simulation import SimulationPlan
from rentier.bots.simulation.comparison import Comparison
from rentier.bots.simulation.games import play_batch
from rentier.bots.simulation.recording import Recording, Selection
from rentier.bots.simulation.sequential_test import SequentialTest
from rentier.domain.editions.choosing import hosted_options
from rentier.records.event_rows import rows_of
from rentier.records.logfile import pack
from rentier.records.replay import read_records
from rentier.rules import load_edition

HEAD = "from rentier.bots import Bot, Buyer\nfrom rentier.rules import Build\n"


@pytest.fixture(autouse=True)
def _keep_the_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])


def plan_of(*bots, rounds=5, rules="arena", edition="classic", registrations=(), **more):
    board = load_edition(edition)
    options = hosted_options(rules, board, [f"max_rounds={rounds}"])
    return SimulationPlan(bots, tuple(registrations), board, options, 1, **more)


def mine(folder, source, name="mine"):
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(HEAD + source)
    return f"{name}={folder / 'bot.py'}:Mine"


def played(plan, games, recording=None):
    return play_batch(plan, recording, range(1, games + 1)).games


def audited(game, folder):
    (folder / "game.rlog").write_bytes(pack(game.log))
    return audit_file(folder / "game.rlog")


def test_each_rotation_gives_each_bot_each_seat_and_the_order_varies():
    plan = plan_of("buyer", "cautious", "trader", "random")
    seatings = [plan.seating(number) for number in range(1, 2401)]
    for first in range(0, len(seatings), 4):
        assert [sorted(seat) for seat in zip(*seatings[first : first + 4], strict=True)] == [[0, 1, 2, 3]] * 4
    orders = Counter(map(tuple, seatings))
    assert len(orders) == 24
    assert 70 < min(orders.values()) <= max(orders.values()) < 130
    assert {tuple(replace(plan, rotate=False).seating(number)) for number in range(1, 9)} == {(0, 1, 2, 3)}


def test_with_the_same_dice_a_seat_throws_alike_whoever_has_it():
    def throws(game):
        rows = [row for row in rows_of(read_records(game.log)[0]) if row["kind"] == "thrown"]
        found = [[row["details"] for row in rows if row["seat"] == seat][:4] for seat in range(2)]
        assert list(map(len, found)) == [4, 4]
        return found

    plan = plan_of("buyer", "cautious")
    first, second, third, fourth = map(throws, played(replace(plan, same_dice=True), 4, Recording("arena")))
    assert first == second != third == fourth
    first, second = map(throws, played(plan, 2, Recording("arena")))
    assert first != second


def test_a_win_goes_to_the_bot_wherever_it_sat(tmp_path):
    quitter = mine(
        tmp_path, "from rentier.rules import Resign\nclass Mine(Bot):\n def on_roll(self, view): return Resign()"
    )
    games = played(plan_of("mine", "buyer", registrations=[quitter]), 4)
    assert sorted(game.ranking[0] for game in games) == [0, 0, 1, 1]
    assert [game.winner for game in games] == ["buyer"] * 4


@pytest.mark.parametrize(
    ("edition", "rules"),
    [
        ("classic", "arena"),
        *(
            pytest.param(*each, marks=pytest.mark.long)
            for each in [
                *(("classic", rules) for rules in ("classic", "short", "timed", "strict", "championship")),
                *((name, "arena") for name in ("junior", "millionaire", "empire", "passport", "rivals", "city")),
            ]
        ),
    ],
)
def test_a_saved_game_is_the_one_that_was_played_and_passes_an_audit(tmp_path, edition, rules):
    plan = plan_of("random", "trader", "buyer", "buyer", rounds=20, rules=rules, edition=edition)
    [game] = played(plan, 1, Recording(rules))
    assert [replace(game, log=None)] == played(plan, 1)
    report, records = audited(game, tmp_path), read_records(game.log)[0]
    assert (report.ok, report.finished) == (True, True), report
    assert [seat.bot for seat in records[0].opening.seats] == game.names
    assert sorted(seat.name for seat in records[0].opening.seats) == ["buyer 1", "buyer 2", "random", "trader"]
    assert tuple(records[-1].events[-1].game_ended.ranking) == game.ranking


@pytest.mark.parametrize("method", ["on_buy", "on_auction", "on_end", "on_between_turns", "on_claim"])
def test_a_saved_game_holds_the_failures_of_its_bots_and_passes_an_audit(tmp_path, method):
    faulty = mine(tmp_path, f"class Mine(Buyer):\n def {method}(self, view): raise KeyError")
    plan = plan_of("mine", "random", "mine", rounds=12, rules="strict", registrations=[faulty])
    [game] = played(plan, 1, Recording("strict"))
    report = audited(game, tmp_path)
    assert report.ok, report
    assert sum(len(record.lapses) for record in read_records(game.log)[0]) == sum(game.lapses) > 0


def test_only_the_chosen_games_get_a_log(tmp_path):
    source = "class Mine(Buyer):\n def on_end(self, view): assert view.me.seat"
    plan = plan_of("mine", "cautious", registrations=[mine(tmp_path, source)])
    games = played(plan, 6, Recording("arena", Selection(losses_of=frozenset(["mine"]))))
    assert {(game.winner, bool(game.log)) for game in games} == {("mine", False), ("cautious", True)}
    games = played(plan, 2, Recording("arena", Selection(failures_of=frozenset(["mine"]))))
    assert {(game.names[0], bool(game.log)) for game in games} == {("mine", True), ("cautious", False)}


def test_failures_are_grouped_by_their_line_and_show_only_the_bots_own_code(tmp_path):
    source = """class Mine(Bot):
    def on_end(self, view):
        if view.round == 1:
            return Build(0)
        if view.round == 2:
            try:
                view.squares[99]
            except IndexError as error:
                raise ValueError("no such square") from error
        return {}[view.round]
"""
    [game] = played(plan_of("mine", "buyer", registrations=[mine(tmp_path, source)]), 1)
    illegal, chained, missing = game.failures
    assert [(each.bot, each.method, each.cause, each.count) for each in game.failures] == [
        ("mine", "on_end", "illegal_answer", 1),
        ("mine", "on_end", "bot_error", 1),
        ("mine", "on_end", "bot_error", 3),
    ]
    assert (illegal.detail.startswith("build: "), illegal.traceback) == (True, "")
    assert chained.traceback.index("IndexError") < chained.traceback.index("ValueError: no such square")
    assert missing.traceback.splitlines() == [
        "Traceback (most recent call last):",
        f'  File "{tmp_path / "bot.py"}", line 12, in on_end',
        "    return {}[view.round]",
        "KeyError: 3",
    ]


def compared(plan, old, jobs=1, most_pairs=200):
    comparison = Comparison(plan, replace(plan, bots=(old, *plan.bots[1:])), SequentialTest(0.3, 0.05, 0.05))
    list(comparison.play(most_pairs, jobs))
    return comparison


def test_a_bot_that_draws_lots_ties_with_itself_in_every_pair():
    test = compared(plan_of("random", "random"), "random").test
    assert (test.verdict, test.gains, test.losses, test.ties) == ("same", 0, 0, 9)  # 0.7 ** 9 is under 0.05
    test = compared(plan_of("random", "random"), "random", most_pairs=3).test
    assert (test.verdict, test.pairs) == ("undecided", 3)


def test_two_versions_each_import_the_modules_of_their_own_folder(tmp_path):
    source = "import version_settings\nfrom rentier.rules import Resign\nclass Mine(Buyer):\n"
    source += " def on_roll(self, view): return Resign() if version_settings.QUITS else None"
    versions = [mine(tmp_path / name, source, name) for name in ("new", "old")]
    for name in ("new", "old"):
        (tmp_path / name / "version_settings.py").write_text(f"QUITS = {name == 'old'}")
    comparison = compared(plan_of("new", "buyer", registrations=versions), "old")
    assert (comparison.test.verdict, comparison.old.wins[0]) == ("better", 0)
    assert comparison.new.wins[0] == comparison.test.gains
