"""The standing orders that the client gives for a bot change nothing in its games."""

from collections import Counter
from contextlib import closing
from random import Random
from threading import Event

import pytest

from rentier.bots import Bot, Buyer, Cautious, Erratic, Trader
from rentier.client import InputError, Order, bot_thread
from rentier.client.seat import PlayerSeat
from rentier.game import host_duties
from rentier.rules import Bid, Build, Buy, Claim
from rentier.v1 import game_pb2
from rentier.v1.archive_service_pb2 import ReadGameRequest
from tests.client.hosts import PATIENT, lapses_in, meanwhile
from tests.client.relay import Relay
from tests.support.size import sized


class Shopper(Bot):
    def on_buy(self, view):
        return Buy() if view.allows(Buy()) else None


class Bidding:
    def on_auction(self, view):
        return Bid(view.legal.bids[0]) if view.legal.bids and view.legal.bids[0] < 60 else None


class WithAMixin(Bidding, Shopper):
    pass


class WithAnAttribute(Bot):
    def __init__(self):
        self.on_buy = Shopper().on_buy


class BackToDefaults(Trader):
    on_roll, on_end = Bot.on_roll, Bot.on_end


class Observer(Shopper):
    """What it has been shown decides what it does, so one question fewer changes the game."""

    seen = 0

    def on_end(self, view):
        self.seen += 1

    def on_claim(self, view):
        self.seen += 1
        return Claim()

    def on_buy(self, view):
        return super().on_buy(view) if self.seen % 3 else None


class Builder(Shopper):
    def on_end(self, view):
        return next(filter(view.allows, map(Build, view.sites)), None)


class Failing(Bot):
    def on_buy(self, view):
        raise ValueError


@pytest.fixture(autouse=True)
def _seeded_bots(monkeypatch):
    monkeypatch.setattr(bot_thread, "Random", lambda: Random(1))


@pytest.fixture
def prompts(monkeypatch):
    """The ids of the prompts that have come, by game."""
    came, take = {}, PlayerSeat.take_prompt

    def take_prompt(seat, prompt):
        came.setdefault(prompt.game_id, set()).add((prompt.seat, prompt.command_id))
        take(seat, prompt)

    monkeypatch.setattr(PlayerSeat, "take_prompt", take_prompt)
    return came


def play(host, kind, orders, address=None, **setup):
    client = host.player("ann", address=address)
    setup = {"bots": ["trader", "cautious"], "max_rounds": 15} | setup
    [result] = client.play(kind, client.join(host.table(**setup).game_id), orders=orders)
    return host.audited(result.game_id)


def moves(records):
    return [
        (record.seat, record.command, list(record.events), [lapse.cause for lapse in record.lapses])
        for record in records
        if record.events or record.HasField("command")
    ]


def remarks_in(records):
    return Counter(remark.kind for record in records for remark in record.remarks)


def compare(host, prompts, kind, orders=True, **setup):
    """Returns the share of the prompts that still come with orders."""
    plain, ordered = play(host, kind, False, **setup), play(host, kind, orders, **setup)
    assert moves(ordered) == moves(plain)
    assert not any(record.by_order or record.HasField("orders_given") for record in plain)
    return len(prompts.get(ordered[0].game_id, ())) / len(prompts[plain[0].game_id])


def test_a_bot_that_only_buys_plays_the_same_game_with_far_fewer_prompts(host, prompts):
    assert compare(host, prompts, Shopper, max_rounds=8) < 0.3


SETUPS = [
    {"rules": "arena", "max_rounds": 25},
    {"rules": "classic", "bots": ["random", "trader"]},
    {"rules": "american", "edition": "london"},
    {"rules": "short", "options": ["start_cash=800"], "max_rounds": 30},
    {"rules": "strict", "options": ["dealt_deeds=4"]},
    {"rules": "championship"},
    {"edition": "junior"},
    {"edition": "millionaire", "bots": ["buyer", "random"]},
]
# With the largest share of the prompts that may still come.
BOTS = {Bot: 0.1, Shopper: 0.4, WithAnAttribute: 0.4, Failing: 0.4, WithAMixin: 0.7, BackToDefaults: 0.7}
BOTS |= {Observer: 0.8, Buyer: 1, Cautious: 1, Trader: 1, Erratic: 1}
PAIRS = [(kind, number) for kind in BOTS for number in range(len(SETUPS))]
PAIRS = sized(usual=[*PAIRS[::5], (Observer, 4)], full=PAIRS)  # either has every bot, and every setup


@pytest.mark.long
@pytest.mark.parametrize(("kind", "number"), PAIRS)
def test_the_commands_and_game_events_are_the_same_with_orders_and_without(host, prompts, monkeypatch, kind, number):
    if kind is not Erratic:  # which lets some rents go, so that the game waits out the window
        monkeypatch.setattr(host_duties, "CLAIM_WINDOW_MS", 600_000)
    assert compare(host, prompts, kind, seed=f"{kind.__name__} {number}", **SETUPS[number]) <= BOTS[kind]


@pytest.mark.long
def test_a_players_own_order_asks_the_bot_only_when_it_can_build(host, prompts):
    setup = {"options": ["dealt_deeds=14", "start_cash=5000"], "bots": ["buyer"], "max_rounds": 12, "seed": "1"}
    assert compare(host, prompts, Builder, [Order("end", unless=[Build])], **setup) < 0.6
    assert any(record.command.HasField("build") and record.command_id for record in play(host, Builder, True, **setup))


def test_a_method_that_the_constructor_sets_is_called(host):
    records = play(host, WithAnAttribute, True, max_rounds=5)
    assert any(record.command.HasField("buy") and record.command_id for record in records)


def test_a_watcher_is_told_which_moves_were_made_by_order(host):
    client = host.player()
    game = client.create_game(["buyer"], max_rounds=2)
    [result] = client.play(Bot, game.id)
    assert {move.seat for move in client.watch(game.id) if move.by_order} == {result.seat}


def test_no_throw_is_ordered_where_an_outside_rival_may_act_between_turns(host):
    def ordered_in(rules):
        game = host.table(outside=2, bots=[], rules=rules, max_rounds=2).game_id
        for each in [meanwhile(client.play, Bot, client.join(game)) for client in (host.player(), host.player())]:
            each.result()
        return {record.command.WhichOneof("kind") for record in host.audited(game) if record.by_order}

    assert "roll" in ordered_in("arena")
    assert {"roll", "end"} & ordered_in("classic") == {"end"}


@pytest.mark.long
def test_orders_are_given_again_after_each_broken_connection(host):
    setup = {"max_rounds": 60, "bots": ["cautious"]}
    with closing(Relay(host.address, seed=1, chunks=range(25, 60))) as relay:
        records = play(host, Builder, True, relay.address, **setup)
    assert moves(records) == moves(play(host, Builder, False, **setup))
    assert sum(record.HasField("orders_given") for record in records) > 1


def test_a_bot_without_orders_withdraws_those_of_an_earlier_program(host):
    client = host.player()
    game = client.join(host.table(max_rounds=6).game_id)
    with client.seat(game) as earlier:
        earlier.set_orders(Order("roll"))
        client.play(Shopper, game, orders=False)
    records = host.audited(earlier.game_id)
    given, withdrawn = [record for record in records if record.HasField("orders_given")]
    assert (len(given.orders_given.orders.orders), len(withdrawn.orders_given.orders.orders)) == (1, 0)
    assert not any(record.by_order for record in records[withdrawn.seq :])


def test_an_answer_that_a_pause_refuses_is_given_again_after_it(host, monkeypatch):
    client, is_refused, take, asked = host.player(), Event(), PlayerSeat.take_outcome, []
    made = host.table(clock=PATIENT | {"decision_ms": 20_000, "bank_ms": 1}, max_rounds=1)

    def take_outcome(seat, outcome):
        take(seat, outcome)
        if outcome.refusal_code == "paused":
            is_refused.set()

    class Interrupted(Bot):
        def on_roll(self, view):
            asked.append(view.round)
            if len(asked) == 1:
                host.direct(made.event_id, pause={})
                while game_pb2.REMARK_KIND_PAUSED not in remarks_in(records_so_far(host, made.game_id)):
                    pass

    monkeypatch.setattr(PlayerSeat, "take_outcome", take_outcome)
    playing = meanwhile(client.play, Interrupted, client.join(made.game_id))
    is_refused.wait()
    host.direct(made.event_id, resume={})
    playing.result()
    assert not lapses_in(host.audited(made.game_id))


def records_so_far(host, game_id):
    return map(game_pb2.GameRecord.FromString, host.call(ReadGameRequest(game_id=game_id)).entries)


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        (lambda: [Order("over")], "one of roll, buy"),
        (lambda: [Order("end", unless=Build)], "list of command classes"),
        (lambda: [Order("end", unless=[Build(1)])], "list of command classes"),
        (lambda: [Order("end"), Order("end", [Build])], "two different orders for end"),
        (lambda: ["roll"], "is a rentier.client.Order"),
        (lambda: None, "True, False or a list"),
    ],
)
def test_orders_that_make_no_sense_are_refused_before_play(host, orders, cause):
    with pytest.raises(InputError, match=cause):
        host.player().play(Bot, orders=orders())
