"""Standing orders at one table."""

import pytest

from rentier.audit.game import Requirements, audit_entries
from rentier.bots import Trader
from rentier.bots.erratic import Erratic
from rentier.records.receipts import read_receipt
from rentier.reports.explain.moment import moment_of
from rentier.rules import load_edition
from rentier.v1 import game_pb2 as g
from rentier.v1.commands_pb2 import Command
from tests.support.games import records_of, reseal
from tests.support.timed import TimedTable

ALL = dict.fromkeys(["roll", "buy", "auction", "place", "debt", "offer", "mortgages", "end", "choose", "upgrade"], ())
ROUTINE = {"roll": (), "end": ()}


def play_of(table):
    return [(record.seat, record.command, record.events) for record in table.records if record.HasField("command")]


def play_out(table, seats):
    """Buys and builds what it can, claims every rent, and otherwise gives the default. Returns what was asked."""
    asked = []
    while not table.game.over:
        claims = (table.game.claim_prompt(seat, table.now) for seat in seats)
        prompt = next(filter(None, claims), None) or next(filter(None, map(table.prompt, seats)))
        wanted = (each for each in prompt.legal.commands if each.WhichOneof("kind") in ("buy", "build", "claim"))
        asked.append((prompt.kind, command := next(wanted, prompt.default_command)))
        assert table.act(prompt, command) == ""
    return asked


@pytest.mark.parametrize(
    ("rules", "terms"),
    [
        ("arena", {}),
        ("classic", {"rent": "claimed", "dealt_deeds": 4}),
        ("classic", {"speed_die": True}),
        ("arena", {"edition": load_edition("millionaire")}),
    ],
)
def test_a_game_goes_exactly_as_without_orders_and_only_choices_are_asked(rules, terms):
    bots = (None, "trader", Erratic)
    plain, ordered = (TimedTable(bots, rules, terms=terms, max_rounds=25, actions_per_turn=200) for _ in range(2))
    orders = {kind: () for kind in (*ALL, "claim") if kind != "buy"}
    assert not ordered.order(0, orders | dict.fromkeys(("roll", "end", "place"), ("build",))).refusal_code
    everything, choices = play_out(plain, [0]), play_out(ordered, [0])
    assert play_of(ordered) == play_of(plain)
    assert len(choices) < len(everything) / 2
    assert all(kind == g.DECISION_KIND_BUY or command.HasField("build") for kind, command in choices)
    assert not [lapse for lapse in ordered.lapses() if lapse[0] == 0]
    ordered.assert_audits()


def test_orders_answer_the_open_prompt_and_are_logged_as_the_players_own_moves():
    table = TimedTable((None, None))
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_ROLL)
    assert not prompt.has_orders
    seq = table.order(prompt.seat, {"roll": ("bail", "use_card")}).seq
    given, rolled = table.records[seq : seq + 2]
    assert (rolled.seat, rolled.command, rolled.by_order, rolled.lapses) == (prompt.seat, Command(roll={}), True, [])
    assert given.waiting.deadline_ms == 0
    assert table.prompt(prompt.seat).has_orders
    name = table.setup.opening.seats[prompt.seat].name
    assert [moment_of(table.records, at).move for at in (seq, seq + 1)] == [
        f'{name} left standing orders for "roll" (unless they can bail or use card).',
        f'{name} played "roll", by a standing order.',
    ]


def test_a_turn_is_ended_for_a_player_only_while_there_is_nothing_to_trade():
    table = TimedTable((None, None), terms={"no_auctions": True})
    for seat in (0, 1):
        table.order(seat, {"roll": (), "end": ("build", "offer")})
    prompt = table.play_until(lambda prompt: True)
    for _ in range(3):
        assert prompt.kind == g.DECISION_KIND_BUY
        table.act(prompt)
        prompt = table.play_until(lambda prompt: True)
    assert any(record.by_order and record.command.HasField("end") for record in table.records)
    assert table.play_until(lambda prompt: prompt.kind != g.DECISION_KIND_BUY).kind == g.DECISION_KIND_END


def test_orders_are_withdrawn_at_any_time_and_a_repeat_does_not_bring_them_back():
    table = TimedTable()
    first = table.order(0, ROUTINE, "first")
    table.game.remark(g.Remark(kind=g.REMARK_KIND_PAUSED, seat=-1, time_ms=table.now), must=True)
    assert not table.order(0, {}).refusal_code
    table.game.remark(g.Remark(kind=g.REMARK_KIND_RESUMED, seat=-1, time_ms=table.now), must=True)
    length = len(table.entries)
    assert table.order(0, ROUTINE, "first") == first
    table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_ROLL)
    assert not any(record.by_order for record in table.records[length:])


def test_nothing_is_played_during_a_pause():
    table = TimedTable()
    table.game.remark(g.Remark(kind=g.REMARK_KIND_PAUSED, seat=-1, time_ms=table.now), must=True)
    before = play_of(table)
    table.order(0, ALL)
    assert play_of(table) == before
    table.game.remark(g.Remark(kind=g.REMARK_KIND_RESUMED, seat=-1, time_ms=table.now), must=True)
    table.work()
    assert table.game.over


def test_orders_outlast_a_restart_but_wait_until_their_player_is_back():
    table = TimedTable()
    first = table.order(0, ROUTINE, "first")
    prompt = table.prompt()
    table.restart(after_ms=1000)
    assert table.order(0, {}, "first") == first
    table.act(prompt, Command(buy={}))
    assert table.prompt().kind in (g.DECISION_KIND_END, g.DECISION_KIND_ROLL)
    table.game.arrive(0, table.now, connects=True)
    table.work()
    assert table.prompt().kind not in (g.DECISION_KIND_END, g.DECISION_KIND_ROLL)
    table.assert_audits()


@pytest.mark.parametrize("restart", [False, True])
def test_orders_end_with_the_connection_even_when_the_journal_is_full(restart):
    table = TimedTable()
    for _ in range(60):
        table.game.depart(0, table.now)
        table.game.arrive(0, table.now, connects=True)
    table.order(0, ROUTINE)
    table.game.depart(0, table.now)
    if restart:
        table.restart(after_ms=10)
    table.game.arrive(0, table.now, connects=True)
    assert not table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_ROLL).has_orders


def test_moves_by_order_do_not_keep_a_silent_player_from_being_away():
    table = TimedTable()
    table.order(0, ROUTINE | {"auction": ()})
    table.assert_audits()
    assert table.lapses()[:4] == [(0, "TIMEOUT")] * 3 + [(0, "ABSENT")]
    away = next(record.seq for record in table.records if g.CAUSE_ABSENT in [x.cause for x in record.lapses])
    assert not any(record.by_order for record in table.records[away:])


def test_a_table_of_orders_plays_in_slices_and_nobody_pays_for_the_wait():
    table = TimedTable((None, None), decision_ms=1)
    for seat in (0, 1):
        table.order(seat, ALL, work=False)
    assert table.game.play(1, table.now, lambda: True)[0] == 1
    assert (table.prompt(0), table.prompt(1), table.game.due_ms()) == (None, None, None)
    table.now = table.heartbeat.last_ms = table.now + 100_000
    table.game.expire(table.now)
    table.work()
    assert (table.game.over, table.lapses(), table.records[-2].clocks_ms) == (True, [], [20_000, 20_000])


def test_moves_by_order_count_towards_the_limit_of_a_turn():
    table = TimedTable(actions_per_turn=1)
    table.order(0, ALL)
    assert set(table.lapses()) == {(0, "COMMAND_LIMIT")}


def test_orders_wait_for_a_rivals_claim_and_changing_them_does_not_cut_that_short():
    table = TimedTable((None, None), terms={"rent": "claimed", "dealt_deeds": 4})
    for seat in (0, 1):
        table.order(seat, ALL)
    [claim], before = table.game.position().claims, play_of(table)
    table.now += 3000
    table.order(claim.debtor, ROUTINE)
    assert play_of(table) == before
    table.order(claim.owner, {"claim": ()})
    assert play_of(table)[len(before)][:2] == (claim.owner, Command(claim={}))
    table.assert_audits()


def test_a_resumed_game_asks_its_bots_the_same_questions():
    asked = []

    class Noting(Trader):
        def __init__(self):
            super().__init__()
            asked.clear()

        def on_between_turns(self, view):
            asked.append(("between turns", view.me.cash))
            return super().on_between_turns(view)

        def on_auction(self, view):
            asked.append(("auction", view.me.cash, view.auction.standing))
            return super().on_auction(view)

    table = TimedTable((None, Noting, None), "classic", actions_per_turn=200)
    table.order(0, ALL)
    table.order(2, {kind: () for kind in ALL if kind != "end"})
    for _ in range(12):
        table.act(table.prompt(2))
    live = asked[:]
    table.restart(after_ms=10)
    assert asked == live
    assert {each[0] for each in live} == {"auction", "between turns"}


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ([{"decision": 0}], "decision 0, which no player is asked"),
        ([{"decision": g.DECISION_KIND_OVER}], "decision 9, which no player is asked"),
        ([{"decision": 1}] * 2, "two orders name the decision roll"),
        ([{"decision": 1, "unless": ["fly"]}], "'fly', which is no kind of command"),
        ([{"decision": 1, "unless": ["bail"] * 2}], "one kind of command twice"),
    ],
)
def test_orders_that_make_no_sense_are_refused_and_the_old_ones_stand(orders, cause):
    table = TimedTable()
    table.order(0, ROUTINE)
    outcome = table.send(0, command_id="bad", orders={"orders": orders})
    assert (outcome.refusal_code, cause in outcome.refusal, table.prompt().has_orders) == ("bad_orders", True, True)


def test_changes_of_orders_are_limited_but_a_withdrawal_is_not():
    table = TimedTable()
    codes = [table.order(0, {"offer": ()}).refusal_code for _ in range(21)]
    assert codes == [""] * 20 + ["too_many_actions"]
    assert [table.order(0, {}).refusal_code for _ in range(2)] == ["", "too_many_actions"]


def test_an_audit_holds_the_host_to_the_orders_and_to_their_receipt():
    table = TimedTable()
    outcome = table.order(0, ALL, work=False)
    key, claim = read_receipt(table.receipt(0, outcome))
    table.work()
    required = Requirements(receipts=[(key, claim.SerializeToString())])
    assert audit_entries(table.entries, "g", required).receipts == 1

    records = records_of(table.entries)
    records[outcome.seq].orders_given.orders.orders.add(decision=g.DECISION_KIND_CLAIM)
    assert "standing orders from ann, which the log lacks" in audit_entries(reseal(records), "g", required).reason

    del records[outcome.seq].orders_given.orders.orders[0]
    assert "the seat had none that play it" in audit_entries(reseal(records), "g").reason
