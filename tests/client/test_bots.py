"""A `Bot` class at a real server's table."""

from concurrent.futures import as_completed
from threading import Event

import numpy
import pytest

from rentier.bots import Bot, Buyer, Cautious, Erratic, Trader, next_move
from rentier.bots.table import BotTable
from rentier.client import InputError
from rentier.records.dice import VerifiableChance
from rentier.records.replay import state_from
from rentier.rules import Bid, Buy, Mortgage, engine
from rentier.v1.lobby_pb2 import CreateTournamentRequest
from tests.client.diary import moves_in, with_a_diary
from tests.client.hosts import PATIENT, lapses_in, meanwhile, moves_of


def played(host, kind, **setup):
    client = host.player()
    [result] = client.play(kind, client.join(host.table(**setup).game_id))
    return result, host.audited(result.game_id)


def test_a_bot_is_shown_and_decides_the_same_as_inside_a_host(host):
    remote, hosted = with_a_diary(Trader), with_a_diary(Trader)
    result, records = played(host, remote, bots=["cautious", "trader"], max_rounds=25, seed="3")

    opening = records[0].opening
    state, dice = state_from(opening), VerifiableChance(records[-1].closing.dice_secret, opening.seats)
    table = BotTable(state, [Cautious, Trader, hosted], "")
    engine.start(state, dice)
    while not state.outcome:
        engine.decide(state, *table.next_move(), dice)

    assert remote.diaries == hosted.diaries
    assert {"on_buy", "on_auction", "on_debt"} <= {name for name, _, _ in remote.diaries[0]}
    assert moves_of(result.seat, records) == moves_in(remote.diaries[0])
    assert result.ranking == tuple(state.players[seat].name for seat in state.outcome.ranking)


@pytest.mark.parametrize(
    ("edition", "rules"), [("junior", "arena"), ("millionaire", "arena"), ("london", "championship"), ("", "short")]
)
def test_a_bot_plays_other_editions_and_rules_without_a_default(host, edition, rules):
    result, records = played(host, Trader, edition=edition, rules=rules, max_rounds=15, bots=["cautious", "random"])
    assert (records[0].opening.edition.name, records[0].opening.rules_version) == (edition or "classic", 2)
    assert (result.defaults, len(result.ranking)) == (0, 3)


@pytest.mark.long
@pytest.mark.parametrize("kind", [Trader, Erratic, Bot])
@pytest.mark.parametrize("edition", ["empire", "passport", "rivals", "city"])
def test_a_bot_finishes_a_game_of_towers_sides_or_districts(host, edition, kind):
    result, records = played(host, kind, edition=edition, rules="classic", max_rounds=12, bots=["cautious", "random"])
    assert (records[0].opening.rules_version, result.defaults, len(result.ranking)) == (3, 0, 3)


def test_a_remote_bot_searches_the_same_games_as_a_hosted_one_and_may_answer_with_numpys_integers(host):
    def searcher(futures):
        class Searcher(Bot):
            def on_auction(self, view):
                game = view.sample_game(numpy.int64(view.auction.number))
                for _ in range(10):
                    if game.outcome is None:
                        game.play(*next_move([Buyer() for _ in game.players], game))
                futures.append(game.history)
                return Bid(numpy.int64(view.legal.bids[0]))

        return Searcher

    remote, hosted = [], []
    result, records = played(host, searcher(remote), rules="arena", bots=["cautious", "buyer"], max_rounds=6, seed="3")
    opening = records[0].opening
    state, dice = state_from(opening), VerifiableChance(records[-1].closing.dice_secret, opening.seats)
    table = BotTable(state, [Cautious, Buyer, searcher(hosted)], "")
    engine.start(state, dice)
    while not state.outcome:
        engine.decide(state, *table.next_move(), dice)

    assert (lapses_in(records), table.lapses) == ([], [])
    assert remote == hosted
    assert len(remote) == sum(isinstance(move, Bid) for move in moves_of(result.seat, records)) > 1


def test_a_bot_that_knows_nothing_of_claims_collects_every_rent(host):
    _, records = played(host, Bot, rules="strict", options=["dealt_deeds=4"], max_rounds=14, bots=["buyer", "buyer"])
    events = [event for record in records for event in record.events]
    assert {event.claim_made.seat for event in events if event.HasField("claim_made")} == {0, 1, 2}
    assert not any(event.HasField("claim_lapsed") for event in events)


def test_in_an_open_auction_a_bot_sees_the_bids_so_far(host):
    seen = []

    class Bidder(Bot):
        def on_auction(self, view):
            seen.append((view.auction.number, view.auction.standing))
            return Bid(view.legal.bids[0]) if view.auction.standing < 30 else None

    result, records = played(host, Bidder, rules="classic")
    bids = [move.amount for move in moves_of(result.seat, records) if isinstance(move, Bid)]
    assert bids == [standing + 1 for _, standing in seen if standing < 30]
    assert len({number for number, _ in seen}) < len(seen) == len(set(seen))


def test_a_bot_acts_between_the_turns_of_a_rival(host):
    has_acted = Event()

    class Eager(Buyer):
        def on_between_turns(self, view):
            if view.me.deeds and not view.is_mortgaged(view.me.deeds[0]):
                return Mortgage(view.me.deeds[0])
            if view.me.deeds:
                has_acted.set()
            return None

    class Unhurried(Bot):
        def on_roll(self, view):
            if view.rivals[0].deeds:
                has_acted.wait()

    game, ann, bob = host.table(outside=2, bots=[], rules="classic").game_id, host.player(), host.player()
    playing = meanwhile(ann.play, Eager, ann.join(game))
    bob.play(Unhurried, bob.join(game))
    [result] = playing.result()
    records = host.audited(game)
    [seq] = [record.seq for record in records if record.command.HasField("mortgage")]
    assert records[seq].seat == result.seat != records[seq - 1].waiting.seat


def test_bots_that_try_everything_at_one_table_never_stall_it(host):
    game = host.table(outside=3, bots=["random"], rules="classic", max_rounds=4).game_id
    playing = [meanwhile(client.play, Erratic, client.join(game)) for client in [host.player() for _ in range(3)]]
    assert [each.result()[0].defaults for each in as_completed(playing)] == [0, 0, 0]
    assert not lapses_in(host.audited(game))


class Raiser(Bot):
    def on_roll(self, view):
        raise SystemExit("oops")


class Cheat(Bot):
    def on_roll(self, view):
        view._state.players[view.me.seat].cash = 10**6
        return Buy()


class Unmakeable(Buyer):
    def __init__(self):
        raise OSError("no model")


@pytest.mark.parametrize(("kind", "why"), [(Raiser, "oops"), (Cheat, "You cannot buy"), (Unmakeable, "no model")])
def test_a_bot_that_fails_gets_the_default_at_once_with_one_warning(host, caplog, kind, why):
    result, records = played(host, kind)
    assert result.defaults >= 3
    logged = [lapse for record in records for lapse in record.lapses]
    assert len(logged) == result.defaults == sum(count for _, count in result.failures)
    assert any(why in reason for reason, _ in result.failures)
    assert any(why in lapse.detail for lapse in logged) == (kind is Cheat)  # an error's message is not published
    [warning] = [message for message in caplog.messages if "on_roll" in message]
    assert why in warning


def test_a_bot_that_hangs_in_one_game_holds_up_no_other(host):
    client, instances, other_is_over, results = host.player(), [], Event(), []

    class SlowAtFirst(Bot):
        def on_roll(self, view):
            instances.append(self)
            if instances[0] is self:
                other_is_over.wait()

    def note(result):
        results.append(result)
        other_is_over.set()
        if len(results) == 2:
            raise StopIteration

    games = {client.create_game(["buyer"], clock="days", max_rounds=2).id for _ in range(2)}
    with pytest.raises(StopIteration):
        client.play(SlowAtFirst, on_result=note)
    assert {result.game_id for result in results} == games
    assert len(set(instances)) == 2


@pytest.mark.long
def test_a_bot_that_was_marked_away_comes_back_by_itself(host, caplog):
    is_away, is_back = Event(), Event()

    class Sleeper(Bot):
        def on_roll(self, view):
            if is_away.is_set():
                is_back.set()
            is_away.wait()

    game = host.table(outside=2, bots=[], clock=PATIENT | {"decision_ms": 500, "bank_ms": 0}, max_rounds=1000).game_id
    with host.player() as ann, host.player() as bob:
        meanwhile(ann.play, Sleeper, ann.join(game))
        meanwhile(bob.play, Bot, bob.join(game))
        for move in host.player().watch(game):
            if move.seat == 0 and "was not here" in move.story[0]:
                is_away.set()
            if is_back.is_set():
                break
    assert is_back.is_set()
    assert any("ran out" in message for message in caplog.messages)


def test_a_bot_plays_every_round_of_a_tournament(host):
    setup = {"bots": ["buyer"] * 3, "max_rounds": 2, "clock": PATIENT}
    made = host.call(CreateTournamentRequest(request_id="cup", setup=setup, rounds=2, seats=4))
    client = host.connect()
    assert client.register(made.code, "Zoë") == made.tournament_id
    assert [result.name for result in client.play(Buyer)] == ["Zoë", "Zoë"]
    standings = client.standings(made.tournament_id)
    assert [line.rank for line in standings] == [1, 2, 3, 4]
    assert "Zoë" in [line.name for line in standings]


def test_a_game_that_is_over_is_reported_again(host):
    client = host.player()
    game = client.create_game(["buyer"], clock="days", max_rounds=1)
    assert client.play(Buyer, game.id) == client.play(Buyer, client.join(code=game.code)) != []


def test_an_instance_is_refused_in_place_of_its_class(host):
    with pytest.raises(InputError, match="takes a class"):
        host.player().play(Buyer())
