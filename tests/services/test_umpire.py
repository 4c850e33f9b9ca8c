"""Calling time, fines, and the wait for a claim, at a table with outside players."""

import pytest

from rentier.audit.game import audit_entries
from rentier.bots import Buyer
from rentier.game import actions
from rentier.game.live_game import LiveGame
from rentier.rules import load_edition
from rentier.v1 import game_pb2 as g
from rentier.v1.commands_pb2 import Command
from rentier.v1.events_pb2 import ENDING_TIME_UP, REASON_FINE, REASON_RENT
from rentier.v1.play_pb2 import Action
from tests.support.games import find, fixture, records_of, reseal
from tests.support.timed import Desk

PATIENT = {"decision_ms": 10**8}
CLAIM = Command(claim={})


def with_command(handler, verb):
    return [record for record in handler.records if record.command.HasField(verb)]


def unprompted(handler, seat, command):
    outcome = actions.take(handler.match, seat, Action(game_id="g", command=command), handler.now)
    handler.work()
    return outcome.refusal_code


def remark(handler, kind, **more):
    handler.match.remark(g.Remark(kind=f"REMARK_KIND_{kind}", time_ms=handler.now, **{"seat": -1} | more), must=True)
    handler.work()


def timed(minutes=1):
    return Desk(terms={"minutes": minutes}, **PATIENT)


def test_time_is_called_once_when_the_minutes_have_passed_and_the_turn_is_finished():
    handler = timed()
    began = handler.now
    prompt = handler.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_END)
    assert handler.match.position().time_up_ms == began + 60_000
    handler.wait(59_999)
    assert not with_command(handler, "time_up")
    handler.wait(30_000)
    assert [record.time_ms for record in with_command(handler, "time_up")] == [began + 60_000]
    assert (handler.prompt().id, handler.match.position().time_up) == (prompt.id, True)
    assert handler.act(prompt) == ""
    assert handler.match.position().outcome.reason == ENDING_TIME_UP
    handler.assert_audits()


def test_an_outage_and_a_pause_do_not_count_towards_the_minutes():
    handler = timed()
    began = handler.now
    handler.restart(after_ms=600_000)
    remark(handler, "PAUSED")
    handler.wait(300_000)
    remark(handler, "RESUMED", span_ms=300_000)
    handler.restart(after_ms=0)
    handler.wait(100_000)
    assert [record.time_ms for record in with_command(handler, "time_up")] == [began + 960_000]
    handler.assert_audits()


def test_time_is_not_called_until_an_auction_has_closed():
    handler = timed()
    prompt = handler.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    handler.act(prompt)
    handler.wait(100_000)
    assert (handler.prompt().kind, with_command(handler, "time_up")) == (g.DECISION_KIND_AUCTION, [])
    handler.act(handler.prompt())
    assert with_command(handler, "time_up")[0].seq == with_command(handler, "close_auction")[-1].seq + 1
    handler.assert_audits()


def test_an_audit_fails_a_game_whose_time_was_called_early():
    handler = timed()
    handler.wait(60_000)
    handler.assert_audits()
    records = records_of(handler.entries)
    called, _ = find(records, "time_called")
    called.time_ms -= 1
    report = audit_entries(reseal(records), "g")
    assert (report.seq, report.reason) == (called.seq, "it calls time before the game's 1 minute had passed")


def test_slow_bots_run_out_of_time_but_not_while_their_host_is_down():
    table, entries = fixture((Buyer, Buyer), minutes=1, no_auctions=True), []
    match = LiveGame(table, lambda _, entry: entries.append(entry))
    match.start(0)
    match.play(1, 10_000, lambda: True)
    match = LiveGame(table, lambda _, entry: entries.append(entry))
    list(match.resume(entries[:], 10**9))
    for step in range(40):
        match.play(1, 10**9 + step * 10_000, lambda: True)
    # 10 seconds were played, 30 count for the gap, and 20 were left.
    assert find(records_of(entries), "time_called")[0].time_ms == 10**9 + 20_000
    assert (match.over, audit_entries(entries, "g").reason) == (True, None)


def test_a_fine_waits_for_a_roll_or_an_end_even_over_a_restart():
    handler = Desk(**PATIENT)
    prompt = handler.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    remark(handler, "FINED", seat=1)
    handler.restart(after_ms=1000)
    assert not with_command(handler, "fine")
    handler.act(prompt, Command(buy={}))
    handler.restart(after_ms=1000)
    [fined] = with_command(handler, "fine")
    paid = fined.events[0].paid
    assert (paid.payer, paid.amount, paid.reason) == (1, 50, REASON_FINE)
    handler.assert_audits()


def at_a_claim(bots):
    """Seat 0 has just been given a rent to claim."""
    handler = Desk(bots, terms={"rent": "claimed", "dealt_deeds": 4}, **PATIENT)
    while not any(claim.owner == 0 for claim in handler.match.position().claims):
        assert handler.act(next(filter(None, map(handler.prompt, handler.match.watchdog.outside)))) == ""
        while handler.match.position().claims and handler.match.position().claims[0].owner:
            unprompted(handler, 1, CLAIM)
    return handler


@pytest.mark.parametrize("rival", [None, "buyer"])
def test_the_table_waits_for_an_owner_who_then_claims(rival):
    handler = at_a_claim((None, rival))
    [claim], length = handler.match.position().claims, len(handler.entries)
    handler.wait(2999)
    assert (len(handler.entries), handler.prompt(0), handler.prompt(1)) == (length, None, None)
    assert unprompted(handler, 0, CLAIM) == ""
    paid = with_command(handler, "claim")[-1].events[1].paid
    assert (paid.payer, paid.payee, paid.amount, paid.reason) == (1, 0, claim.amount, REASON_RENT)
    assert handler.prompt(0) or handler.prompt(1)
    handler.assert_audits()


def test_the_debtor_cannot_hurry_on_and_loses_no_time_by_waiting():
    handler = at_a_claim((None, None))
    assert unprompted(handler, 1, Command(end={})) == "claim_pending"
    handler.wait(3000)
    assert handler.prompt(1).time_left_ms == 10**8 + 20_000
    assert handler.match.position().claims
    handler.assert_audits()


def test_the_wait_for_a_claim_begins_afresh_after_a_restart():
    handler = at_a_claim((None, None))
    handler.wait(2000)
    handler.restart(after_ms=60_000, first_back=[0])
    handler.wait(2999)
    assert handler.prompt(1) is None
    handler.wait(1)
    assert handler.prompt(1)


def test_each_choice_is_a_prompt_of_its_own_that_lists_its_answers():
    handler = Desk(terms={"edition": load_edition("junior")}, seed=1, **PATIENT)
    prompt = handler.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_CHOOSE)
    squares = [command.choose.square for command in prompt.legal.commands if command.HasField("choose")]
    assert squares == list(handler.match.position().choice.squares)
    assert handler.act(prompt, Command(choose={"square": 99})) == "not_a_choice"
    assert handler.act(prompt) == ""
    assert handler.act(prompt, command_id="again") == "stale_prompt"
    handler.assert_audits()


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_fine_that_its_player_goes_out_before_paying_is_logged_as_dropped(rivals):
    handler = Desk((None,) * (1 + rivals), **PATIENT)
    prompt = next(filter(None, map(handler.prompt, range(1 + rivals))))
    handler.match.remark(g.Remark(kind=g.REMARK_KIND_FINED, seat=prompt.seat, time_ms=handler.now), must=True)
    assert unprompted(handler, prompt.seat, Command(resign={})) == ""
    if rivals > 1:
        handler.restart(after_ms=1000)
        remark(handler, "FINED", seat=prompt.seat)
    kinds = [each.kind for record in handler.records for each in record.remarks if each.kind >= g.REMARK_KIND_FINED]
    assert kinds == [g.REMARK_KIND_FINED, g.REMARK_KIND_FINE_DROPPED] * rivals
    assert not with_command(handler, "fine")
    handler.assert_audits()
