"""City's open auction, which on the live clock lasts 50 seconds for everybody (C12)."""

import pytest

from rentier.rules import load_edition
from rentier.v1 import game_pb2 as g
from rentier.v1.commands_pb2 import Command
from rentier.v1.position_pb2 import Position
from tests.support.timed import TimedTable


def at_an_auction(edition="city", rules="classic", preset="live"):
    table = TimedTable((None, None, None), rules, terms={"edition": load_edition(edition)}, preset=preset)
    until_an_auction(table)
    return table


def until_an_auction(table):
    while (prompt := next(filter(None, map(table.prompt, range(3))))).kind != g.DECISION_KIND_AUCTION:
        assert table.act(prompt) == ""


def time_left(table):
    return [prompt.time_left_ms for prompt in map(table.prompt, range(3)) if prompt]


def bid(table, seat, amount):
    assert table.act(table.prompt(seat), Command(bid={"amount": amount})) == ""


def test_a_bid_does_not_move_the_end_and_the_highest_wins_there():
    table = at_an_auction()
    end_ms = table.now + 50_000
    assert time_left(table) == [50_000] * 3
    table.wait(20_000)
    bid(table, 0, 10)
    table.wait(29_000)
    bid(table, 1, 20)
    assert time_left(table) == [1000] * 2
    assert Position.FromString(table.game.position_bytes()).waiting.deadline_ms == end_ms
    table.wait(1000)
    close = table.records[-1]
    [closed] = [event.auction_closed for event in close.events if event.HasField("auction_closed")]
    assert (close.time_ms, closed.winner, closed.price) == (end_ms, 1, 20)
    assert list(close.clocks_ms) == [20_000] * 3
    assert time_left(table) == [30_000]
    table.assert_audits()


def test_it_ends_early_once_everybody_has_passed():
    table = at_an_auction()
    for seat in range(3):
        table.act(table.prompt(seat))
    assert table.records[-1].command.HasField("close_auction")


def test_sitting_out_auctions_makes_nobody_away():
    table = at_an_auction()
    table.wait(50_000)
    assert table.lapses()
    assert table.game.timing.clocks._timeouts == [0, 0, 0]


def test_an_outage_takes_none_of_its_time():
    table = at_an_auction()
    table.wait(10_000)
    table.restart(after_ms=600_000, first_back=range(3))
    assert all(40_000 <= left <= 50_000 for left in time_left(table))
    assert len(time_left(table)) == 3


@pytest.mark.parametrize("other", [{"edition": "classic"}, {"rules": "arena"}, {"preset": "days"}])
def test_other_editions_sealed_auctions_and_other_clocks_give_each_bidder_their_own_time(other):
    assert time_left(at_an_auction(**other)) == [30_000] * 3
