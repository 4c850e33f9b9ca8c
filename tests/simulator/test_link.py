"""What gateways and game services promise each other, with one failure at a time, on the simulated clock."""

from asyncio import sleep
from contextlib import nullcontext
from functools import wraps

import pytest

from rentier.errors import UnavailableError
from rentier.v1 import game_pb2 as g
from tests.simulator import planted_link
from tests.simulator.client import Client
from tests.simulator.copies import PATIENT, run_on
from tests.simulator.run import simulate

STRICT = {"decision_ms": 3000, "bank_ms": 0, "no_show_ms": 3000}
# The coordinator is the owner of partition 0.
HOME, TABLE, SPARE = 1, 2, 3


def simulated(test):
    @wraps(test)
    def run(cluster, **parameters):
        run_on(4, lambda running: test(running, **parameters))

    return run


@pytest.fixture
def cluster():
    """`simulated` puts the running cluster in its place."""


async def table(cluster, clock=PATIENT, home=HOME, partition=TABLE):
    """A game that has yet to begin, and its two players, who use different gateways."""
    players = [await cluster.new_player(gateway, [home]) for gateway in (0, 1)]
    return await cluster.new_game(2, clock, [partition]), players


async def begin(cluster, game, players):
    """Returns the player who is asked first, and the other."""
    for player in players:
        player.connect()
    await sleep(1)
    await cluster.seat(game, players)
    await sleep(0.2)
    [asked] = [player for player in players if player.prompts]
    return asked, next(player for player in players if player is not asked)


def freeze(cluster, address):
    cluster.network.nodes[address].hold()


def remarks(cluster, game, kind):
    return [remark for record in cluster.records(game.game_id) for remark in record.remarks if remark.kind == kind]


def lapses(cluster, game):
    return [lapse.cause for record in cluster.records(game.game_id) for lapse in record.lapses]


@pytest.mark.parametrize("home", [HOME, TABLE])
@simulated
async def test_a_new_game_reaches_its_connected_players_at_once(cluster, home):
    game, players = await table(cluster, home=home)
    await begin(cluster, game, players)
    assert [player.frames[0].updates[0].game_id for player in players] == [game.game_id] * 2
    assert len(remarks(cluster, game, g.REMARK_KIND_ARRIVED)) == 2


@simulated
async def test_the_next_prompt_comes_with_the_outcome_and_a_rival_costs_no_call(cluster):
    asked, _ = await begin(cluster, *await table(cluster))
    cluster.calls.clear()
    asked.answer()
    await sleep(0.2)
    assert (len(asked.frames[-1].outcomes), len(asked.frames[-1].prompts)) == (1, 1)
    assert (cluster.calls["perform"], cluster.calls["listen"]) == (1, 0)


@pytest.mark.parametrize(("bug", "prompts"), [(nullcontext, 1), (planted_link.news_lost_with_an_outcome, 0)])
@simulated
async def test_a_prompt_that_is_lost_with_an_outcome_is_sent_again(cluster, bug, prompts):
    asked, _ = await begin(cluster, *await table(cluster))
    call = cluster.network.call

    async def lose_one_answer(address, method, *arguments, **options):
        response = await call(address, method, *arguments, **options)
        if method.name == "perform":
            cluster.network.call = call
            raise UnavailableError("The answer is lost.")
        return response

    cluster.network.call, asked.frames = lose_one_answer, []
    with bug():
        asked.answer()
        await sleep(0.3)
    assert (sum(len(frame.outcomes) for frame in asked.frames), len(asked.prompts)) == (1, prompts)


@pytest.mark.parametrize("partition", [0, TABLE])
@simulated
async def test_the_successor_of_a_frozen_owner_is_found_in_time(cluster, partition):
    game, players = await table(cluster, STRICT, partition=partition)
    asked, _ = await begin(cluster, game, players)
    freeze(cluster, f"game{partition}")
    await sleep(3.5)
    asked.frames.clear()
    cluster.groups.hand_over(f"game{partition}", f"game{SPARE}")
    await sleep(1)
    assert asked.prompts
    assert remarks(cluster, game, g.REMARK_KIND_OUTAGE)
    assert not lapses(cluster, game)


@pytest.mark.parametrize("failure", ["hold", "die"])
@simulated
async def test_a_failed_gateways_players_are_marked_disconnected_and_it_is_no_outage(cluster, failure):
    game, players = await table(cluster)
    asked, _ = await begin(cluster, game, players)
    getattr(cluster.network.nodes[asked.gateway], failure)()
    await sleep(6.5)
    assert [remark.seat for remark in remarks(cluster, game, g.REMARK_KIND_DISCONNECTED)] == [asked.prompts[0].seat]
    assert not remarks(cluster, game, g.REMARK_KIND_OUTAGE)


@pytest.mark.parametrize("failed", [0, 1, 2, 3])
@simulated
async def test_a_no_show_is_called_on_time_with_nobody_connected_whichever_gateway_has_failed(cluster, failed):
    game, players = await table(cluster, STRICT)
    await cluster.seat(game, players)
    freeze(cluster, f"gateway{failed}")
    await sleep(3.2)
    assert lapses(cluster, game) == [g.CAUSE_NO_SHOW] * 2


@pytest.mark.parametrize("home", [0, HOME])
@pytest.mark.parametrize("begun", [False, True])
@simulated
async def test_nobody_is_charged_while_their_home_partition_is_down(cluster, home, begun):
    game, players = await table(cluster, STRICT, home=home)
    await cluster.seat(game, players if begun else ())
    await sleep(0.2)
    freeze(cluster, f"game{home}")
    await cluster.seat(game, () if begun else players)
    for player in players:
        player.connect()
    await sleep(7.5)
    assert not any(player.frames for player in players)
    cluster.groups.hand_over(f"game{home}", f"game{SPARE}")
    await sleep(2)
    assert all(player.frames for player in players)
    assert not lapses(cluster, game)
    assert 7000 < sum(outage.span_ms for outage in remarks(cluster, game, g.REMARK_KIND_OUTAGE)) < 10_000
    await sleep(15)
    assert g.CAUSE_TIMEOUT in lapses(cluster, game)


@simulated
async def test_the_clocks_of_connected_players_run_while_the_coordinator_is_down(cluster):
    game, players = await table(cluster, STRICT)
    await begin(cluster, game, players)
    freeze(cluster, "game0")
    await sleep(3.2)
    assert lapses(cluster, game) == [g.CAUSE_TIMEOUT]


@pytest.mark.long
def test_the_random_faults_catch_seats_that_are_not_reported_to_a_new_home():
    with planted_link.seats_not_reported_to_a_new_home():
        assert any("ends" in dict(simulate(seed).findings) for seed in range(1, 200))


@simulated
async def test_a_released_gateway_gets_its_news_and_keeps_the_clocks_running(cluster):
    game, players = await table(cluster, STRICT)
    await cluster.seat(game, players)
    await sleep(0.2)
    for address in cluster.gateways:
        freeze(cluster, address)
    released, link = Client(cluster, "released"), {"partition": TABLE, "listener": "released"}
    await released.operate("attend", first=True, arrived=[{"player_id": each.player_id} for each in players], **link)
    [news] = (await released.operate("listen", call=1, **link)).tables
    assert news.position.players
    assert [seat.prompt.game_id for seat in news.seats if seat.HasField("prompt")] == [game.game_id]
    for call in range(2, 11):
        await released.operate("listen", call=call, **link)
    assert lapses(cluster, game)[0] == g.CAUSE_TIMEOUT
    assert not remarks(cluster, game, g.REMARK_KIND_OUTAGE)
