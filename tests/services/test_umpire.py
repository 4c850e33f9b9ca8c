"""Calling time, fines, and the wait for a claim, at a table with outside players."""

import pytest

from rentier.audit.verdict import audit_entries
from rentier.bots import Buyer
from rentier.game import actions
from rentier.game.match import Match
from rentier.rules import load_edition
from rentier.v1 import game_pb2 as g
from rentier.v1.commands_pb2 import Command
from rentier.v1.events_pb2 import ENDING_TIME_UP, REASON_FINE, REASON_RENT
from rentier.v1.play_pb2 import Action
from tests.support.games import find, fixture, records_of, reseal
from tests.support.timed import Desk

PATIENT = {"decision_ms": 10**8}
CLAIM = Command(claim={})


def with_command(desk, verb):
    return [record for record in desk.records if record.command.HasField(verb)]


def unprompted(desk, seat, command):
    outcome = actions.take(desk.match, seat, Action(game_id="g", command=command), desk.now)
    desk.work()
    return outcome.refusal_code


def remark(desk, kind, **more):
    desk.match.remark(g.Remark(kind=f"REMARK_KIND_{kind}", time_ms=desk.now, **{"seat": -1} | more), must=True)
    desk.work()


def timed(minutes=1):
    return Desk(terms={"minutes": minutes}, **PATIENT)


def test_time_is_called_once_when_the_minutes_have_passed_and_the_turn_is_finished():
    desk = timed()
    began = desk.now
    prompt = desk.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_END)
    assert desk.match.position().time_up_ms == began + 60_000
    desk.wait(59_999)
    assert not with_command(desk, "time_up")
    desk.wait(30_000)
    assert [record.time_ms for record in with_command(desk, "time_up")] == [began + 60_000]
    assert (desk.prompt().id, desk.match.position().time_up) == (prompt.id, True)
    assert desk.act(prompt) == ""
    assert desk.match.position().outcome.reason == ENDING_TIME_UP
    desk.assert_audits()


def test_an_outage_and_a_pause_do_not_count_towards_the_minutes():
    desk = timed()
    began = desk.now
    desk.restart(after_ms=600_000)
    remark(desk, "PAUSED")
    desk.wait(300_000)
    remark(desk, "RESUMED", span_ms=300_000)
    desk.restart(after_ms=0)
    desk.wait(100_000)
    assert [record.time_ms for record in with_command(desk, "time_up")] == [began + 960_000]
    desk.assert_audits()


def test_time_is_not_called_until_an_auction_has_closed():
    desk = timed()
    prompt = desk.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    desk.act(prompt)
    desk.wait(100_000)
    assert (desk.prompt().kind, with_command(desk, "time_up")) == (g.DECISION_KIND_AUCTION, [])
    desk.act(desk.prompt())
    assert with_command(desk, "time_up")[0].seq == with_command(desk, "close_auction")[-1].seq + 1
    desk.assert_audits()


def test_an_audit_fails_a_game_whose_time_was_called_early():
    desk = timed()
    desk.wait(60_000)
    desk.assert_audits()
    records = records_of(desk.entries)
    called, _ = find(records, "time_called")
    called.time_ms -= 1
    report = audit_entries(reseal(records), "g")
    assert (report.seq, report.reason) == (called.seq, "it calls time before the game's 1 minute had passed")


def test_slow_bots_run_out_of_time_but_not_while_their_host_is_down():
    table, entries = fixture((Buyer, Buyer), minutes=1, no_auctions=True), []
    match = Match(table, lambda _, entry: entries.append(entry))
    match.start(0)
    match.play(1, 10_000, lambda: True)
    match = Match(table, lambda _, entry: entries.append(entry))
    list(match.resume(entries[:], 10**9))
    for step in range(40):
        match.play(1, 10**9 + step * 10_000, lambda: True)
    # 10 seconds were played, 30 count for the gap, and 20 were left.
    assert find(records_of(entries), "time_called")[0].time_ms == 10**9 + 20_000
    assert (match.over, audit_entries(entries, "g").reason) == (True, None)


def test_a_fine_waits_for_a_roll_or_an_end_even_over_a_restart():
    desk = Desk(**PATIENT)
    prompt = desk.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    remark(desk, "FINED", seat=1)
    desk.restart(after_ms=1000)
    assert not with_command(desk, "fine")
    desk.act(prompt, Command(buy={}))
    desk.restart(after_ms=1000)
    [fined] = with_command(desk, "fine")
    paid = fined.events[0].paid
    assert (paid.payer, paid.amount, paid.reason) == (1, 50, REASON_FINE)
    desk.assert_audits()


def at_a_claim(bots):
    """Seat 0 has just been given a rent to claim."""
    desk = Desk(bots, terms={"rent": "claimed", "dealt_deeds": 4}, **PATIENT)
    while not any(claim.owner == 0 for claim in desk.match.position().claims):
        assert desk.act(next(filter(None, map(desk.prompt, desk.match.keeper.outside)))) == ""
        while desk.match.position().claims and desk.match.position().claims[0].owner:
            unprompted(desk, 1, CLAIM)
    return desk


@pytest.mark.parametrize("rival", [None, "buyer"])
def test_the_table_waits_for_an_owner_who_then_claims(rival):
    desk = at_a_claim((None, rival))
    [claim], length = desk.match.position().claims, len(desk.entries)
    desk.wait(2999)
    assert (len(desk.entries), desk.prompt(0), desk.prompt(1)) == (length, None, None)
    assert unprompted(desk, 0, CLAIM) == ""
    paid = with_command(desk, "claim")[-1].events[1].paid
    assert (paid.payer, paid.payee, paid.amount, paid.reason) == (1, 0, claim.amount, REASON_RENT)
    assert desk.prompt(0) or desk.prompt(1)
    desk.assert_audits()


def test_the_debtor_cannot_hurry_on_and_loses_no_time_by_waiting():
    desk = at_a_claim((None, None))
    assert unprompted(desk, 1, Command(end={})) == "claim_pending"
    desk.wait(3000)
    assert desk.prompt(1).time_left_ms == 10**8 + 20_000
    assert desk.match.position().claims
    desk.assert_audits()


def test_the_wait_for_a_claim_begins_afresh_after_a_restart():
    desk = at_a_claim((None, None))
    desk.wait(2000)
    desk.restart(after_ms=60_000, first_back=[0])
    desk.wait(2999)
    assert desk.prompt(1) is None
    desk.wait(1)
    assert desk.prompt(1)


def test_each_choice_is_a_prompt_of_its_own_that_lists_its_answers():
    desk = Desk(terms={"edition": load_edition("junior")}, seed=1, **PATIENT)
    prompt = desk.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_CHOOSE)
    squares = [command.choose.square for command in prompt.legal.commands if command.HasField("choose")]
    assert squares == list(desk.match.position().choice.squares)
    assert desk.act(prompt, Command(choose={"square": 99})) == "not_a_choice"
    assert desk.act(prompt) == ""
    assert desk.act(prompt, command_id="again") == "stale_prompt"
    desk.assert_audits()


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_fine_that_its_player_goes_out_before_paying_is_logged_as_dropped(rivals):
    desk = Desk((None,) * (1 + rivals), **PATIENT)
    prompt = next(filter(None, map(desk.prompt, range(1 + rivals))))
    desk.match.remark(g.Remark(kind=g.REMARK_KIND_FINED, seat=prompt.seat, time_ms=desk.now), must=True)
    assert unprompted(desk, prompt.seat, Command(resign={})) == ""
    if rivals > 1:
        desk.restart(after_ms=1000)
        remark(desk, "FINED", seat=prompt.seat)
    kinds = [each.kind for record in desk.records for each in record.remarks if each.kind >= g.REMARK_KIND_FINED]
    assert kinds == [g.REMARK_KIND_FINED, g.REMARK_KIND_FINE_DROPPED] * rivals
    assert not with_command(desk, "fine")
    desk.assert_audits()
