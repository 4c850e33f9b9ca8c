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
from tests.support.timed import TimedTable

PATIENT = {"decision_ms": 10**8}
CLAIM = Command(claim={})


def with_command(table, verb):
    return [record for record in table.records if record.command.HasField(verb)]


def unprompted(table, seat, command):
    outcome = actions.take(table.game, seat, Action(game_id="g", command=command), table.now)
    table.work()
    return outcome.refusal_code


def remark(table, kind, **more):
    table.game.remark(g.Remark(kind=f"REMARK_KIND_{kind}", time_ms=table.now, **{"seat": -1} | more), must=True)
    table.work()


def timed(minutes=1):
    return TimedTable(terms={"minutes": minutes}, **PATIENT)


def test_time_is_called_once_when_the_minutes_have_passed_and_the_turn_is_finished():
    table = timed()
    began = table.now
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_END)
    assert table.game.position().time_up_ms == began + 60_000
    table.wait(59_999)
    assert not with_command(table, "time_up")
    table.wait(30_000)
    assert [record.time_ms for record in with_command(table, "time_up")] == [began + 60_000]
    assert (table.prompt().id, table.game.position().time_up) == (prompt.id, True)
    assert table.act(prompt) == ""
    assert table.game.position().outcome.reason == ENDING_TIME_UP
    table.assert_audits()


def test_an_outage_and_a_pause_do_not_count_towards_the_minutes():
    table = timed()
    began = table.now
    table.restart(after_ms=600_000)
    remark(table, "PAUSED")
    table.wait(300_000)
    remark(table, "RESUMED", span_ms=300_000)
    table.restart(after_ms=0)
    table.wait(100_000)
    assert [record.time_ms for record in with_command(table, "time_up")] == [began + 960_000]
    table.assert_audits()


@pytest.mark.parametrize("kinds", [["DISCONNECTED"], ["PAUSED", "RESUMED"]])
def test_an_outage_counts_though_a_record_is_written_in_it_and_the_owner_changes_before_its_end(kinds):
    table = timed()
    began, time_left_ms = table.now, table.prompt().time_left_ms
    table.now += 600_000
    for kind in kinds:
        remark(table, kind)
    table.restart(after_ms=0, first_back=[0])
    assert table.prompt().time_left_ms == time_left_ms
    table.wait(100_000)
    assert [record.time_ms for record in with_command(table, "time_up")] == [began + 660_000]
    table.assert_audits()


def test_time_is_not_called_until_an_auction_has_closed():
    table = timed()
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    table.act(prompt)
    table.wait(100_000)
    assert (table.prompt().kind, with_command(table, "time_up")) == (g.DECISION_KIND_AUCTION, [])
    table.act(table.prompt())
    assert with_command(table, "time_up")[0].seq == with_command(table, "close_auction")[-1].seq + 1
    table.assert_audits()


def test_an_audit_fails_a_game_whose_time_was_called_early():
    table = timed()
    table.wait(60_000)
    table.assert_audits()
    records = records_of(table.entries)
    called, _ = find(records, "time_called")
    called.time_ms -= 1
    report = audit_entries(reseal(records), "g")
    assert (report.seq, report.reason) == (called.seq, "it calls time before the game's 1 minute had passed")


def test_slow_bots_run_out_of_time_but_not_while_their_host_is_down():
    table, entries = fixture((Buyer, Buyer), minutes=1, no_auctions=True), []
    game = LiveGame(table, lambda _, entry: entries.append(entry))
    game.start(0)
    game.play(1, 10_000, lambda: True)
    game = LiveGame(table, lambda _, entry: entries.append(entry))
    list(game.resume(entries[:], 10**9))
    for step in range(40):
        game.play(1, 10**9 + step * 10_000, lambda: True)
    # 10 seconds were played, 30 count for the gap, and 20 were left.
    assert find(records_of(entries), "time_called")[0].time_ms == 10**9 + 20_000
    assert (game.over, audit_entries(entries, "g").reason) == (True, None)


def test_a_fine_waits_for_a_roll_or_an_end_even_over_a_restart():
    table = TimedTable(**PATIENT)
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    remark(table, "FINED", seat=1)
    table.restart(after_ms=1000)
    assert not with_command(table, "fine")
    table.act(prompt, Command(buy={}))
    table.restart(after_ms=1000)
    [fined] = with_command(table, "fine")
    paid = fined.events[0].paid
    assert (paid.payer, paid.amount, paid.reason) == (1, 50, REASON_FINE)
    table.assert_audits()


def at_a_claim(bots):
    """Seat 0 has just been given a rent to claim."""
    table = TimedTable(bots, terms={"rent": "claimed", "dealt_deeds": 4}, **PATIENT)
    while not any(claim.owner == 0 for claim in table.game.position().claims):
        assert table.act(next(filter(None, map(table.prompt, table.game.timing.outside)))) == ""
        while table.game.position().claims and table.game.position().claims[0].owner:
            unprompted(table, 1, CLAIM)
    return table


@pytest.mark.parametrize("rival", [None, "buyer"])
def test_the_table_waits_for_an_owner_who_then_claims(rival):
    table = at_a_claim((None, rival))
    [claim], length = table.game.position().claims, len(table.entries)
    table.wait(2999)
    assert (len(table.entries), table.prompt(0), table.prompt(1)) == (length, None, None)
    assert unprompted(table, 0, CLAIM) == ""
    paid = with_command(table, "claim")[-1].events[1].paid
    assert (paid.payer, paid.payee, paid.amount, paid.reason) == (1, 0, claim.amount, REASON_RENT)
    assert table.prompt(0) or table.prompt(1)
    table.assert_audits()


def test_the_debtor_cannot_hurry_on_and_loses_no_time_by_waiting():
    table = at_a_claim((None, None))
    assert unprompted(table, 1, Command(end={})) == "claim_pending"
    table.wait(3000)
    assert table.prompt(1).time_left_ms == 10**8 + 20_000
    assert table.game.position().claims
    table.assert_audits()


def test_the_wait_for_a_claim_begins_afresh_after_a_restart():
    table = at_a_claim((None, None))
    table.wait(2000)
    table.restart(after_ms=60_000, first_back=[0])
    table.wait(2999)
    assert table.prompt(1) is None
    table.wait(1)
    assert table.prompt(1)


def test_each_choice_is_a_prompt_of_its_own_that_lists_its_answers():
    table = TimedTable(terms={"edition": load_edition("junior")}, seed=1, **PATIENT)
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_CHOOSE)
    squares = [command.choose.square for command in prompt.legal.commands if command.HasField("choose")]
    assert squares == list(table.game.position().choice.squares)
    assert table.act(prompt, Command(choose={"square": 99})) == "not_a_choice"
    assert table.act(prompt) == ""
    assert table.act(prompt, command_id="again") == "stale_prompt"
    table.assert_audits()


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_fine_that_its_player_goes_out_before_paying_is_logged_as_dropped(rivals):
    table = TimedTable((None,) * (1 + rivals), **PATIENT)
    prompt = next(filter(None, map(table.prompt, range(1 + rivals))))
    table.game.remark(g.Remark(kind=g.REMARK_KIND_FINED, seat=prompt.seat, time_ms=table.now), must=True)
    assert unprompted(table, prompt.seat, Command(resign={})) == ""
    if rivals > 1:
        table.restart(after_ms=1000)
        remark(table, "FINED", seat=prompt.seat)
    kinds = [each.kind for record in table.records for each in record.remarks if each.kind >= g.REMARK_KIND_FINED]
    assert kinds == [g.REMARK_KIND_FINED, g.REMARK_KIND_FINE_DROPPED] * rivals
    assert not with_command(table, "fine")
    table.assert_audits()
