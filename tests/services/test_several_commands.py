"""Actions that hold several commands, and how every accepted action is remembered."""

import sys
from random import Random

import pytest

from rentier.audit.game import Requirements, audit_entries
from rentier.game.accepted import AcceptedActions
from rentier.records.receipts import read_receipt
from rentier.rules import Bundle, Offer, Roll
from rentier.v1 import game_pb2 as g
from rentier.v1.commands_pb2 import Command
from rentier.v1.receipt_pb2 import Claim
from tests.support.games import records_of, reseal
from tests.support.timed import TimedTable

END, ROLL = Command(end={}), Command(roll={})


def at_an_end(**settings):
    """The table, seat 0's prompt to end its turn, and commands to mortgage one deed and to redeem it."""
    table = TimedTable((None, None), terms={"dealt_deeds": 3}, **settings)
    prompt = table.play_until(lambda prompt: (prompt.seat, prompt.kind) == (0, g.DECISION_KIND_END))
    mortgage = next(command for command in prompt.legal.commands if command.HasField("mortgage"))
    return table, prompt, mortgage, Command(redeem={"square": mortgage.mortgage.square})


def give(table, prompt, first, *then):
    return table.send(prompt.seat, prompt_id=prompt.id, command_id="several", command=first, then=then)


def played(table):
    return [record.command for record in table.records if record.command_id == "several"]


def test_the_commands_are_played_in_order_as_the_players_own_and_one_receipt_proves_them_all():
    table, prompt, mortgage, redeem = at_an_end()
    outcome = give(table, prompt, mortgage, redeem, END)
    assert (outcome.refusal_code, outcome.then_played, outcome.then_refusal_code) == ("", 2, "")
    assert (played(table), table.records[outcome.seq].command) == ([mortgage, redeem, END], mortgage)
    key, claim = read_receipt(table.receipt(0, outcome))
    assert [claim.command, *claim.then] == played(table)
    table.assert_audits()
    required = Requirements(receipts=[(key, claim.SerializeToString())])
    assert audit_entries(table.entries, "g", required).receipts == 1
    records = records_of(table.entries)
    records[outcome.seq + 2].command_id = "another"
    assert "[end] from ann, which the log has dropped" in audit_entries(reseal(records), "g", required).reason


def test_a_refusal_stops_the_action_and_every_repeat_gets_the_same_outcome():
    table, prompt, mortgage, redeem = at_an_end()
    outcome = give(table, prompt, mortgage, redeem, redeem, END)
    assert (outcome.refusal_code, outcome.then_played, outcome.then_refusal_code) == ("", 1, "not_mortgaged")
    assert table.prompt().id == prompt.id
    assert give(table, prompt, mortgage, redeem, redeem, END) == outcome
    table.restart(after_ms=10)
    assert give(table, prompt, mortgage, redeem, redeem, END) == outcome
    assert played(table) == [mortgage, redeem]
    table.assert_audits()


def test_an_action_stops_when_the_game_moves_on_to_somebody_else():
    table, prompt, _, _ = at_an_end()
    assert give(table, prompt, END, ROLL).then_refusal_code == "not_your_decision"


def test_an_action_stops_when_the_game_ends():
    table, prompt, _, _ = at_an_end()
    outcome = give(table, prompt, Command(resign={}), END)
    assert (table.game.over, outcome.then_played, outcome.then_refusal_code) == (True, 0, "game_over")
    assert give(table, prompt, Command(resign={}), END) == outcome


def test_each_command_counts_towards_the_limit_of_a_turn():
    table, prompt, mortgage, redeem = at_an_end(actions_per_turn=10)
    outcome = give(table, prompt, *[mortgage, redeem] * 6)
    assert (outcome.then_refusal_code, table.lapses()) == ("too_many_actions", [(0, "COMMAND_LIMIT")])


def test_a_fine_is_charged_between_two_commands():
    table = TimedTable((None, None))
    prompt = table.play_until(lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    table.game.remark(g.Remark(kind=g.REMARK_KIND_FINED, seat=prompt.seat, time_ms=table.now), must=True)
    outcome = give(table, prompt, Command(buy={}), Command(mortgage={"square": prompt.square}))
    assert [record.command.WhichOneof("kind") for record in table.records[outcome.seq :]] == ["buy", "fine", "mortgage"]


@pytest.mark.parametrize(
    ("then", "code"),
    [([Command()], "unknown_command"), ([Command(bid={})], "unknown_command"), ([END] * 50, "too_many_actions")],
)
def test_an_action_that_is_malformed_plays_nothing(then, code):
    table, prompt, mortgage, _ = at_an_end()
    assert (give(table, prompt, mortgage, *then).refusal_code, played(table)) == (code, [])


def test_any_id_is_found_again_and_no_other():
    random, accepted, seqs = Random(1), AcceptedActions(), {}
    offer = Offer(1, Bundle(cash=2**31 - 1), Bundle(deeds=(1,)))  # its encoding has the bytes that part entries
    for seq in range(1, 2000):
        key = random.randrange(12), "".join(random.choices("1 \xff\xfe\0\U0001f3b2", k=random.randrange(1, 5)))
        assert (accepted.find(*key) is not None) == (key in seqs)
        if seqs.setdefault(key, seq) == seq:
            accepted.note_record(g.GameRecord(seq=seq, seat=key[0], command_id=key[1]), offer, 0)
    for key, seq in seqs.items():
        claim = Claim.FromString(accepted.find(*key)[0])
        assert (claim.command_seq, claim.command.offer.give.cash) == (seq, 2**31 - 1)


def test_an_accepted_action_takes_little_more_memory_than_its_id():
    accepted = AcceptedActions()
    for seq in range(1, 1001):
        accepted.note_record(g.GameRecord(seq=seq, seat=seq % 4, command_id=f"{seq}.{seq // 4}"), Roll(), 0)
    assert sum(map(sys.getsizeof, accepted._buckets)) < 22_000
