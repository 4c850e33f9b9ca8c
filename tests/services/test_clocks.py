from random import Random

import pytest

from rentier.audit.game import audit_entries
from rentier.game import actions
from rentier.game.remark_limits import MOST_OF_A_KIND
from rentier.game.time_banks import GRACE_MS
from rentier.v1 import game_pb2 as g
from rentier.v1.play_pb2 import Action
from tests.support.games import records_of, reseal
from tests.support.timed import TimedTable


def holds_a_deed(kind):
    return lambda prompt: prompt.kind == kind and any(x.HasField("mortgage") for x in prompt.legal.commands)


def test_the_bank_pays_for_what_a_decision_takes_beyond_its_own_time():
    table = TimedTable()
    assert table.prompt().time_left_ms == 30_000
    table.wait(9000)
    table.act(table.prompt())
    assert table.prompt().time_left_ms == 30_000
    table.wait(12_500)
    table.act(table.prompt())
    assert (table.prompt().time_left_ms, table.game.position().players[0].bank_ms) == (27_500, 17_500)
    assert table.lapses() == []


def test_the_default_is_played_at_the_deadline_and_not_before():
    table = TimedTable()
    prompt = table.prompt()
    table.wait(29_999)
    assert table.lapses() == []
    table.wait(1)
    [record] = [record for record in table.records if record.lapses]
    assert (record.command, record.lapses[0].deadline_ms) == (prompt.default_command, prompt.deadline_ms)
    assert table.prompt().time_left_ms == 10_000
    table.wait(250)
    assert table.act(prompt) == "too_late"
    [late] = table.records[-1].remarks
    assert (late.kind, late.verb, late.prompt_id, late.span_ms) == (g.REMARK_KIND_LATE, "roll", prompt.id, 250)


def test_nothing_but_its_answer_restarts_a_decision():
    table = TimedTable()
    prompt = table.play_until(holds_a_deed(g.DECISION_KIND_END))
    table.wait(4000)
    assert table.act(prompt, next(x for x in prompt.legal.commands if x.HasField("mortgage"))) == ""
    again = table.prompt()
    assert (again.id, again.deadline_ms) == (prompt.id, prompt.deadline_ms)
    assert again.command_id != prompt.command_id


def test_a_decision_stands_still_while_a_rival_thinks_over_an_offer():
    table = TimedTable((None, None))
    prompt = table.play_until(holds_a_deed(g.DECISION_KIND_END))
    deed = next(x.mortgage.square for x in prompt.legal.commands if x.HasField("mortgage"))
    table.wait(4000)
    table.act(prompt, {"offer": {"to": 1 - prompt.seat, "give": {"deeds": [deed]}}})
    assert table.prompt(prompt.seat) is None
    table.wait(25_000)
    table.act(table.prompt(1 - prompt.seat))
    again = table.prompt(prompt.seat)
    assert (again.id, again.time_left_ms) == (prompt.id, 26_000)


def test_after_three_timeouts_defaults_come_at_once_until_the_player_is_back():
    table = TimedTable((None, None))

    def while_bob_plays(done):
        while not done():
            table.act(prompt) if (prompt := table.prompt(1)) else table.wait(table.prompt().time_left_ms)

    while_bob_plays(lambda: (0, "ABSENT") in table.lapses())
    assert table.lapses()[:4] == [(0, "TIMEOUT")] * 3 + [(0, "ABSENT")]
    began = table.now
    while_bob_plays(lambda: len(table.lapses()) > 12)
    assert (table.now, table.game.position().players[0].away) == (began, True)
    table.restart(1000)
    assert table.game.position().players[0].away
    table.game.arrive(0, table.now, connects=False)
    lapses = table.lapses()
    while_bob_plays(table.prompt)
    assert table.lapses() == lapses
    table.assert_audits()


def test_a_player_who_never_comes_forfeits_and_the_others_do_not_wait_out_their_clock():
    table = TimedTable((None, "buyer", "cautious"), arrive=False)
    table.wait(4999)
    assert (table.lapses(), table.game.over) == ([], False)
    table.wait(1)
    assert (table.lapses()[0], table.game.over) == ((0, "NO_SHOW"), True)
    assert table.records[-2].events[-1].game_ended.ranking[-1] == 0
    table.assert_audits()


def test_a_forfeit_of_a_player_who_came_fails_the_audit():
    table = TimedTable()
    table.act(table.prompt(), {"resign": {}})
    records = records_of(table.entries)
    records[-1].lapses.add(seat=0, cause=g.CAUSE_NO_SHOW)
    assert "marked as a forfeit" in audit_entries(reseal(records), "g").reason


def test_a_record_of_the_journal_cannot_hold_an_event():
    table = TimedTable()
    table.assert_audits()
    records = records_of(table.entries)
    records[1].events.add(paid={"payer": -1, "payee": 0, "amount": 500, "reason": "REASON_SALARY"})
    report = audit_entries(reseal(records), "g")
    assert (report.seq, "has no command" in report.reason) == (1, True)


def test_a_player_cannot_stall_with_endless_commands():
    table = TimedTable(actions_per_turn=6)
    prompt = table.play_until(holds_a_deed(g.DECISION_KIND_ROLL))
    first, own = prompt, 0
    while (prompt := table.prompt()).id == first.id:
        wanted = next(x for x in prompt.legal.commands if x.WhichOneof("kind") in ("mortgage", "redeem"))
        own += table.act(prompt, wanted) == ""
    assert own == 6
    assert set(table.lapses()) == {(0, "COMMAND_LIMIT")}


@pytest.mark.parametrize("restarts", [True, False])
def test_nobody_is_charged_for_an_outage(restarts):
    table = TimedTable(bank_ms=600_000)
    table.wait(100_000)
    table.act(table.prompt())
    prompt = table.prompt()
    assert prompt.time_left_ms == 520_000
    if restarts:
        table.restart(3_600_000, first_back=[0])
    else:
        table.now += 3_600_000
        table.end_outage()
    assert (table.prompt().id, table.prompt().time_left_ms, table.lapses()) == (prompt.id, 520_000, [])
    remarks = [remark for record in table.records for remark in record.remarks]
    assert sum(remark.span_ms for remark in remarks if remark.kind == g.REMARK_KIND_OUTAGE) == 3_600_000


def test_a_move_that_has_waited_out_an_outage_is_not_charged_for_it():
    table = TimedTable()
    table.now += 3_600_000
    assert table.act(table.prompt()) == ""
    assert table.game.position().players[0].bank_ms == 20_000


def test_a_restart_gives_back_little_of_a_long_wait_and_time_to_connect():
    day = 86_400_000
    table = TimedTable(decision_ms=day, bank_ms=0)
    table.wait(day - 1000)
    table.restart(60_000)
    assert 1000 < table.prompt().time_left_ms <= day // 16
    quick = TimedTable(decision_ms=100, bank_ms=0)
    quick.restart(60_000, first_back=[0])
    assert quick.prompt().time_left_ms == GRACE_MS


def test_an_outage_does_not_make_a_no_show():
    table = TimedTable((None, None), arrive=False, no_show_ms=20_000)
    table.restart(3_600_000, first_back=[1])
    table.wait(19_999)
    assert table.lapses() == []
    table.wait(1)
    assert table.lapses() == [(0, "NO_SHOW")]


def test_the_journal_is_bounded_even_across_restarts_and_keeps_the_last_word_before_a_timeout():
    table = TimedTable()
    for _ in range(3):
        for _ in range(MOST_OF_A_KIND):
            assert table.act(table.prompt(), {"buy": {}}) == "not_now"
        table.restart(0)
    table.act(table.prompt(), {"buy": {}})
    table.act(table.prompt(), {"bail": {}})
    assert sum(r.kind == g.REMARK_KIND_REFUSED for record in table.records for r in record.remarks) == MOST_OF_A_KIND
    table.wait(30_000)
    [kept] = next(record for record in table.records if record.lapses).remarks
    assert (kept.verb, kept.refusal_code, kept.left_out) == ("bail", "not_in_jail", 1)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_players_do_the_game_ends_audits_and_is_the_same_after_a_restart(seed):
    luck = Random(seed)
    table = TimedTable((None, "random", None, "trader"), ("classic", "arena")[seed % 2], seed, max_rounds=12)
    earlier = []
    while not table.game.over:
        prompt = luck.choice(list(filter(None, map(table.prompt, (0, 2)))))
        earlier.append(prompt)
        chance = luck.random()
        if chance < 0.01:
            before = [table.prompt(0), table.prompt(2)]
            table.restart(luck.randrange(100_000))
            after = [table.prompt(0), table.prompt(2)]
            assert [x and (x.id, x.command_id, x.legal) for x in after] == [
                x and (x.id, x.command_id, x.legal) for x in before
            ]
        elif chance < 0.05:
            table.wait(prompt.time_left_ms)
        elif chance < 0.15:
            old = luck.choice(earlier)
            table.act(old, luck.choice(old.legal.commands))
        elif chance < 0.25:
            square = luck.choice([luck.randrange(40), 2**32 - 1])
            gift = {"deeds": [x.square for x in table.game.position().deeds if x.owner == prompt.seat][:1]}
            wild = [{"build": {"square": square}}, {"sell_group": {"square": square}}, {"close_auction": {}}]
            wild += [{"offer": {"to": to, "give": gift}} for to in (-7, 0, 1, 2)] + [{"offer": {"get": {"cash": -1}}}]
            table.act(prompt, luck.choice(wild))
        else:
            assert table.act(prompt, luck.choice(prompt.legal.commands)) == ""
    table.assert_audits()
    ids = [(record.seat, record.command_id) for record in table.records if record.command_id]
    assert len(ids) == len(set(ids)) > 20


def test_a_wake_up_brings_a_player_back_and_is_not_journalled_as_a_refusal():
    table = TimedTable(bots=(None, None), arrive=False)
    for wake_up in (Action(game_id="g"), Action(game_id="g", command={})):
        actions.take(table.game, 0, wake_up, table.now)
    assert [remark.kind for record in table.records for remark in record.remarks] == [g.REMARK_KIND_ARRIVED]


@pytest.mark.parametrize(("outage_ms", "backoff_ms"), [(60_000, 45_000), (3_600_000, 144_000)])
def test_after_an_outage_nobody_is_charged_while_grpc_may_still_be_waiting_to_reconnect(outage_ms, backoff_ms):
    table = TimedTable(bots=(None, None))
    first = next(filter(None, map(table.prompt, (0, 1)))).seat
    table.restart(after_ms=outage_ms, first_back=[first])
    assert table.prompt(first).time_left_ms == 30_000
    table.play_until(lambda prompt: prompt.seat != first)
    table.wait(backoff_ms)
    assert table.act(table.prompt(1 - first)) == ""
    assert (table.lapses(), list(table.records[-1].clocks_ms)) == ([], [20_000, 20_000])
    table.assert_audits()
