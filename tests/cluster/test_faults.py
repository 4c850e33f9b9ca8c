"""Each test disturbs a seeded tournament in mid-play, and then holds it to a calm run on the embedded log."""

import signal
from pathlib import Path
from zlib import crc32

import grpc
import psutil
import pytest

from deploy.local.processes import is_serving
from rentier.bots.roster import load_roster
from rentier.errors import NotOwnerError, UnavailableError
from rentier.platform.log import AUCTIONS, AUDITS, GAMES, TOPICS, partitions_of
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.platform.retry import with_retries
from rentier.platform.rpc.caller import Caller
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.rpc.methods import METHODS
from rentier.platform.settings import load_settings
from rentier.server.cluster import Cluster
from rentier.tournament.creation import new_with_field
from rentier.v1.archive_service_pb2 import ListGamesRequest
from rentier.v1.game_pb2 import CONTROL_REGISTERED_BOT
from rentier.v1.game_service_pb2 import ImportGameRequest
from rentier.v1.operator_service_pb2 import GetStatusRequest
from tests.cluster.rig import FREEZING_BOT, assert_ends_as_if_undisturbed, logged, metric, stored
from tests.support.games import play, records_of, reseal
from tests.support.hosting import application, until
from tests.support.size import sized


def tournament(seed):
    return application(24, rounds=2, seed=seed, bots=("buyer", "cautious", "random"), max_rounds=25)


async def in_mid_play(cluster, request):
    """Opens the tournament, and returns what the log shows of it once bids have been taken."""
    async with open_kafka_log(cluster.config) as log, cluster.services() as services:
        starts = await log.ends(partitions_of(log, *TOPICS))
        await services.tournament.open_tournament(request)

        async def under_way():
            topics = await stored(log, request, starts)
            return topics if len(topics[AUCTIONS]) > 3 else None

        seen = await until(under_way)
    assert len(seen[AUDITS]) < 6
    return seen


async def test_undisturbed(cluster):
    await assert_ends_as_if_undisturbed(cluster, tournament("calm"))
    assert all(metric(copy, "rentier_commands_total", service="game") for copy in cluster.copies("game"))


@pytest.mark.parametrize(
    "services",
    sized(
        usual=["auction bank", "tournament archive notification"],
        full=["auction", "bank", "tournament", "archive", "notification"],
    ),
)
async def test_services_are_killed_and_started_again(cluster, services):
    seen = await in_mid_play(cluster, request := tournament(services))
    for service in services.split():
        [victim] = cluster.copies(service)
        victim.kill()
        victim.start()
    await assert_ends_as_if_undisturbed(cluster, request, seen)
    cluster.mend()
    games = {game["id"]: game["finished"] for game in cluster.answer("games")["games"]}
    assert all(games[game_id] for game_id in seen[GAMES])
    assert cluster.answer("inbox", "bot 0")["notices"][-1]["kind"] == "result"


async def test_a_game_service_is_killed_and_the_other_finishes_its_games(cluster):
    seen = await in_mid_play(cluster, request := tournament("game"))
    victim, survivor = cluster.copies("game")
    victim.kill()
    await assert_ends_as_if_undisturbed(cluster, request, seen)
    assert {line["game"] for line in logged(survivor) if line["event"] == "A game is resumed."} & set(seen[GAMES])


async def test_a_game_service_that_is_told_to_stop_hands_its_games_over(cluster):
    seen = await in_mid_play(cluster, request := tournament("handover"))
    leaver, stayer = cluster.copies("game")
    assert leaver.stop() == 0
    # It has left its group, where a killed copy would stay listed until its session ran out.
    assert [c["address"] for c in cluster.run("status", "--json").json["copies"] if c["service"] == "game"] == [
        stayer.address
    ]
    await assert_ends_as_if_undisturbed(cluster, request, seen)


@pytest.mark.parametrize("server", ["kafka", "postgres"])
async def test_a_server_is_killed_and_started_again(cluster, server, monkeypatch):
    monkeypatch.setenv("RENTIER_DEADLINE_S", "4")
    seen = await in_mid_play(cluster, request := tournament(server))
    getattr(cluster, server).kill()
    async with cluster.services() as services:
        with pytest.raises(UnavailableError):
            await services.archive.list_games(ListGamesRequest())
    getattr(cluster, server).start()
    await assert_ends_as_if_undisturbed(cluster, request, seen)
    assert all(process.running for process in cluster.processes)


async def test_a_frozen_game_service_stores_and_acknowledges_nothing_when_it_wakes(cluster):
    request, keys = tournament("frozen"), Path(cluster.env["RENTIER_KEYS"])
    for seat in request.entrants[:8]:
        seat.control, seat.bot = CONTROL_REGISTERED_BOT, "freezing"
        seat.bot_hash = load_roster([FREEZING_BOT])["freezing"].code_hash
    shares = {copy["address"]: copy["partitions"] for copy in cluster.answer("status")["copies"]}
    (keys / "freeze").touch()
    [auctioneer], caller = cluster.copies("auction"), Caller(load_settings())
    try:
        await cluster.result_of(request)
        sleeper, other = sorted(cluster.copies("game"), key=lambda copy: not (keys / f"frozen-{copy.pid}").exists())
        assert psutil.Process(sleeper.pid).status() == psutil.STATUS_STOPPED
        before, bids = await cluster.stored(request), metric(auctioneer, "rentier_commands_total", service="auction")

        # An import is the call that a game service acknowledges. It goes to the sleeper, for one of its old partitions.
        records = records_of(play(max_rounds=1))
        records[0].game_id = next(f"g{n}" for n in range(99) if crc32(f"g{n}".encode()) % 4 in shares[sleeper.address])
        stray = ImportGameRequest(game_id=records[0].game_id, entries=reseal(records))
        [method] = [method for method in METHODS if method.name == "import_game"]
        known = len(logged(sleeper))
        # While this one is frozen too the group cannot settle, so the sleeper does not rightly get its share back.
        other.send(signal.SIGSTOP)
        sleeper.send(signal.SIGCONT)
        with pytest.raises(NotOwnerError):
            await caller.call(sleeper.address, method, stray, 30, routed=True)
    finally:
        for copy in cluster.copies("game"):
            copy.send(signal.SIGCONT)
        await caller.close()

    async def is_fenced():
        return any("Another process has" in line["event"] for line in logged(sleeper)[known:])

    await until(is_fenced, 30)
    cluster.mend()
    assert await cluster.stored(request) == before
    assert metric(auctioneer, "rentier_commands_total", service="auction") == bids
    assert "no game" in cluster.run("export", stray.game_id, "-o", "-").refusal()
    await assert_ends_as_if_undisturbed(cluster, request)


async def test_without_the_broker_calls_are_unavailable_by_their_deadline_and_processes_not_ready(cluster):
    cluster.kafka.kill()
    [host] = cluster.copies("tournament")
    headers = [Credentials(load_settings().secret_path).header()]
    requests = {
        "open_tournament": tournament("no broker"),
        "list_games": ListGamesRequest(),
        "get_status": GetStatusRequest(),
    }
    async with grpc.aio.insecure_channel(host.address, [("grpc.enable_http_proxy", 0)]) as channel:
        calls = [
            channel.unary_unary(method.path)(requests[method.name].SerializeToString(), timeout=3, metadata=headers)
            for method in METHODS * 20
            if method.name in requests
        ]
        # One that overran its deadline would be DEADLINE_EXCEEDED.
        assert {await call.code() for call in calls} == {grpc.StatusCode.UNAVAILABLE}

    async def is_not_ready():
        return not is_serving(host.address)

    await until(is_not_ready)
    assert is_serving(host.address, "liveness")
    cluster.mend()
    await assert_ends_as_if_undisturbed(cluster, requests["open_tournament"])


async def test_a_tournament_service_that_wakes_takes_up_what_was_opened_while_it_was_frozen(rig):
    rig.start("tournament", "tournament")
    sleeper, other = rig.processes
    requests = [application(2, rounds=1, seed=str(seed), max_rounds=2) for seed in range(8)]
    assert len({crc32(new_with_field(request).tournament_id.encode()) % 4 for request in requests}) == 4
    sleeper.send(signal.SIGSTOP)
    async with Cluster(other.address).hosting({}) as services:
        for request in requests:
            await with_retries(services.tournament.open_tournament)(request)
    sleeper.send(signal.SIGCONT)
    rig.start("game auction bank")
    for request in requests:
        assert (await rig.result_of(request))[1][0].ranking
