from random import Random

import pytest

from rentier.audit.game import audit_entries
from rentier.game import actions
from rentier.game.clocks import GRACE_MS
from rentier.game.journal import MOST_OF_A_KIND
from rentier.v1 import game_pb2 as g
from rentier.v1.play_pb2 import Action
from tests.support.games import records_of, reseal
from tests.support.timed import Desk


def holds_a_deed(kind):
    return lambda prompt: prompt.kind == kind and any(x.HasField("mortgage") for x in prompt.legal.commands)


def test_the_bank_pays_for_what_a_decision_takes_beyond_its_own_time():
    handler = Desk()
    assert handler.prompt().time_left_ms == 30_000
    handler.wait(9000)
    handler.act(handler.prompt())
    assert handler.prompt().time_left_ms == 30_000
    handler.wait(12_500)
    handler.act(handler.prompt())
    assert (handler.prompt().time_left_ms, handler.match.position().players[0].bank_ms) == (27_500, 17_500)
    assert handler.lapses() == []


def test_the_default_is_played_at_the_deadline_and_not_before():
    handler = Desk()
    prompt = handler.prompt()
    handler.wait(29_999)
    assert handler.lapses() == []
    handler.wait(1)
    [record] = [record for record in handler.records if record.lapses]
    assert (record.command, record.lapses[0].deadline_ms) == (prompt.default_command, prompt.deadline_ms)
    assert handler.prompt().time_left_ms == 10_000
    handler.wait(250)
    assert handler.act(prompt) == "too_late"
    [late] = handler.records[-1].remarks
    assert (late.kind, late.verb, late.prompt_id, late.span_ms) == (g.REMARK_KIND_LATE, "roll", prompt.id, 250)


def test_nothing_but_its_answer_restarts_a_decision():
    handler = Desk()
    prompt = handler.play_until(holds_a_deed(g.DECISION_KIND_END))
    handler.wait(4000)
    assert handler.act(prompt, next(x for x in prompt.legal.commands if x.HasField("mortgage"))) == ""
    again = handler.prompt()
    assert (again.id, again.deadline_ms) == (prompt.id, prompt.deadline_ms)
    assert again.command_id != prompt.command_id


def test_a_decision_stands_still_while_a_rival_thinks_over_an_offer():
    handler = Desk((None, None))
    prompt = handler.play_until(holds_a_deed(g.DECISION_KIND_END))
    deed = next(x.mortgage.square for x in prompt.legal.commands if x.HasField("mortgage"))
    handler.wait(4000)
    handler.act(prompt, {"offer": {"to": 1 - prompt.seat, "give": {"deeds": [deed]}}})
    assert handler.prompt(prompt.seat) is None
    handler.wait(25_000)
    handler.act(handler.prompt(1 - prompt.seat))
    again = handler.prompt(prompt.seat)
    assert (again.id, again.time_left_ms) == (prompt.id, 26_000)


def test_after_three_timeouts_defaults_come_at_once_until_the_player_is_back():
    handler = Desk((None, None))

    def while_bob_plays(done):
        while not done():
            handler.act(prompt) if (prompt := handler.prompt(1)) else handler.wait(handler.prompt().time_left_ms)

    while_bob_plays(lambda: (0, "ABSENT") in handler.lapses())
    assert handler.lapses()[:4] == [(0, "TIMEOUT")] * 3 + [(0, "ABSENT")]
    began = handler.now
    while_bob_plays(lambda: len(handler.lapses()) > 12)
    assert (handler.now, handler.match.position().players[0].away) == (began, True)
    handler.restart(1000)
    assert handler.match.position().players[0].away
    handler.match.arrive(0, handler.now, connects=False)
    lapses = handler.lapses()
    while_bob_plays(handler.prompt)
    assert handler.lapses() == lapses
    handler.assert_audits()


def test_a_player_who_never_comes_forfeits_and_the_others_do_not_wait_out_their_clock():
    handler = Desk((None, "buyer", "cautious"), arrive=False)
    handler.wait(4999)
    assert (handler.lapses(), handler.match.over) == ([], False)
    handler.wait(1)
    assert (handler.lapses()[0], handler.match.over) == ((0, "NO_SHOW"), True)
    assert handler.records[-2].events[-1].game_ended.ranking[-1] == 0
    handler.assert_audits()


def test_a_forfeit_of_a_player_who_came_fails_the_audit():
    handler = Desk()
    handler.act(handler.prompt(), {"resign": {}})
    records = records_of(handler.entries)
    records[-1].lapses.add(seat=0, cause=g.CAUSE_NO_SHOW)
    assert "marked as a forfeit" in audit_entries(reseal(records), "g").reason


def test_a_record_of_the_journal_cannot_hold_an_event():
    handler = Desk()
    handler.assert_audits()
    records = records_of(handler.entries)
    records[1].events.add(paid={"payer": -1, "payee": 0, "amount": 500, "reason": "REASON_SALARY"})
    report = audit_entries(reseal(records), "g")
    assert (report.seq, "has no command" in report.reason) == (1, True)


def test_a_player_cannot_stall_with_endless_commands():
    handler = Desk(actions_per_turn=6)
    prompt = handler.play_until(holds_a_deed(g.DECISION_KIND_ROLL))
    first, own = prompt, 0
    while (prompt := handler.prompt()).id == first.id:
        wanted = next(x for x in prompt.legal.commands if x.WhichOneof("kind") in ("mortgage", "redeem"))
        own += handler.act(prompt, wanted) == ""
    assert own == 6
    assert set(handler.lapses()) == {(0, "COMMAND_LIMIT")}


@pytest.mark.parametrize("restarts", [True, False])
def test_nobody_is_charged_for_an_outage(restarts):
    handler = Desk(bank_ms=600_000)
    handler.wait(100_000)
    handler.act(handler.prompt())
    prompt = handler.prompt()
    assert prompt.time_left_ms == 520_000
    if restarts:
        handler.restart(3_600_000, first_back=[0])
    else:
        handler.now += 3_600_000
        handler.end_outage()
    assert (handler.prompt().id, handler.prompt().time_left_ms, handler.lapses()) == (prompt.id, 520_000, [])
    assert handler.records[-1].remarks[0].span_ms == 3_600_000


def test_a_move_that_has_waited_out_an_outage_is_not_charged_for_it():
    handler = Desk()
    handler.now += 3_600_000
    assert handler.act(handler.prompt()) == ""
    assert handler.match.position().players[0].bank_ms == 20_000


def test_a_restart_gives_back_little_of_a_long_wait_and_time_to_connect():
    day = 86_400_000
    handler = Desk(decision_ms=day, bank_ms=0)
    handler.wait(day - 1000)
    handler.restart(60_000)
    assert 1000 < handler.prompt().time_left_ms <= day // 16
    quick = Desk(decision_ms=100, bank_ms=0)
    quick.restart(60_000, first_back=[0])
    assert quick.prompt().time_left_ms == GRACE_MS


def test_an_outage_does_not_make_a_no_show():
    handler = Desk((None, None), arrive=False, no_show_ms=20_000)
    handler.restart(3_600_000, first_back=[1])
    handler.wait(19_999)
    assert handler.lapses() == []
    handler.wait(1)
    assert handler.lapses() == [(0, "NO_SHOW")]


def test_the_journal_is_bounded_even_across_restarts_and_keeps_the_last_word_before_a_timeout():
    handler = Desk()
    for _ in range(3):
        for _ in range(MOST_OF_A_KIND):
            assert handler.act(handler.prompt(), {"buy": {}}) == "not_now"
        handler.restart(0)
    handler.act(handler.prompt(), {"buy": {}})
    handler.act(handler.prompt(), {"bail": {}})
    assert sum(r.kind == g.REMARK_KIND_REFUSED for record in handler.records for r in record.remarks) == MOST_OF_A_KIND
    handler.wait(30_000)
    [kept] = next(record for record in handler.records if record.lapses).remarks
    assert (kept.verb, kept.refusal_code, kept.left_out) == ("bail", "not_in_jail", 1)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_players_do_the_game_ends_audits_and_is_the_same_after_a_restart(seed):
    luck = Random(seed)
    handler = Desk((None, "random", None, "trader"), ("classic", "arena")[seed % 2], seed, max_rounds=12)
    earlier = []
    while not handler.match.over:
        prompt = luck.choice(list(filter(None, map(handler.prompt, (0, 2)))))
        earlier.append(prompt)
        chance = luck.random()
        if chance < 0.01:
            before = [handler.prompt(0), handler.prompt(2)]
            handler.restart(luck.randrange(100_000))
            after = [handler.prompt(0), handler.prompt(2)]
            assert [x and (x.id, x.command_id, x.legal) for x in after] == [
                x and (x.id, x.command_id, x.legal) for x in before
            ]
        elif chance < 0.05:
            handler.wait(prompt.time_left_ms)
        elif chance < 0.15:
            old = luck.choice(earlier)
            handler.act(old, luck.choice(old.legal.commands))
        elif chance < 0.25:
            square = luck.choice([luck.randrange(40), 2**32 - 1])
            gift = {"deeds": [x.square for x in handler.match.position().deeds if x.owner == prompt.seat][:1]}
            wild = [{"build": {"square": square}}, {"sell_group": {"square": square}}, {"close_auction": {}}]
            wild += [{"offer": {"to": to, "give": gift}} for to in (-7, 0, 1, 2)] + [{"offer": {"get": {"cash": -1}}}]
            handler.act(prompt, luck.choice(wild))
        else:
            assert handler.act(prompt, luck.choice(prompt.legal.commands)) == ""
    handler.assert_audits()
    ids = [(record.seat, record.command_id) for record in handler.records if record.command_id]
    assert len(ids) == len(set(ids)) > 20


def test_a_wake_up_brings_a_player_back_and_is_not_journalled_as_a_refusal():
    handler = Desk(bots=(None, None), arrive=False)
    for wake_up in (Action(game_id="g"), Action(game_id="g", command={})):
        actions.take(handler.match, 0, wake_up, handler.now)
    assert [remark.kind for record in handler.records for remark in record.remarks] == [g.REMARK_KIND_ARRIVED]


@pytest.mark.parametrize(("outage_ms", "backoff_ms"), [(60_000, 45_000), (3_600_000, 144_000)])
def test_after_an_outage_nobody_is_charged_while_grpc_may_still_be_waiting_to_reconnect(outage_ms, backoff_ms):
    handler = Desk(bots=(None, None))
    first = next(filter(None, map(handler.prompt, (0, 1)))).seat
    handler.restart(after_ms=outage_ms, first_back=[first])
    assert handler.prompt(first).time_left_ms == 30_000
    handler.play_until(lambda prompt: prompt.seat != first)
    handler.wait(backoff_ms)
    assert handler.act(handler.prompt(1 - first)) == ""
    assert (handler.lapses(), list(handler.records[-1].clocks_ms)) == ([], [20_000, 20_000])
    handler.assert_audits()
