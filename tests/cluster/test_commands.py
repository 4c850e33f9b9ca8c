"""The command line against a cluster."""

import asyncio
from pathlib import Path

import psycopg
import pytest
from aiokafka.admin import NewTopic

from rentier.platform.log import AUCTIONS, AUDITS, GAMES
from rentier.platform.log.kafka.log import open_kafka_log
from tests.cluster.rig import EVERYTHING, assert_ends_as_if_undisturbed, logged, metric
from tests.support.command import ROOT, answer, rentier, start, write_sheet
from tests.support.hosting import application, streams, until

BOT = ["--bot", f"mine={ROOT}/examples/my_bot.py:MyBot"]


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def questions(call, result):
    game = result["tables"][-1]["game"]
    return [call, ["games"], ["show", game], ["statement", game], ["log", game], ["inbox", "bot 1"], ["audit", "--all"]]


def test_a_seeded_tournament_is_as_on_the_embedded_log_and_outlives_the_database(rig):
    rig.start("game", "game", "auction bank", "archive notification tournament")
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 11), "--rounds", 2, "--seed", 7]
    result = rig.answer(*call)
    assert result == answer(*call)
    answers = [rig.answer(*question) for question in questions(call, result)]
    assert answers[1:5] == [answer(*question) for question in questions(call, result)[1:5]]
    assert (answers[-1]["ok"], len(answers[-1]["games"])) == (True, 6)
    rig.answer("export", result["tables"][0]["game"], "-o", "game.rlog")
    assert answer("audit", "game.rlog")["ok"]
    assert "no game 'nope'" in rig.run("log", "nope").refusal()

    with psycopg.connect(rig.postgres.url, autocommit=True) as server:
        server.execute(f"DROP DATABASE {rig.name} WITH (FORCE)")
    assert rig.run("rebuild").status == 0
    assert [rig.answer(*question) for question in questions(call, result)] == answers

    games, [auctions] = rig.copies("game"), rig.copies("auction")
    moves = sum(game["records"] - 2 for game in answers[1]["games"])
    assert sum(metric(copy, "rentier_commands_total", service="game") for copy in games) == moves
    assert metric(auctions, "rentier_commit_seconds_count", topic=AUCTIONS)
    assert {metric(copy, name) for copy in games for name in ("rentier_live_games", "rentier_halted_games_total")} == {
        0
    }
    ids = {game["id"] for game in answers[1]["games"]}
    assert {line["game"] for copy in games for line in logged(copy) if line["event"] == "A game is over."} == ids
    assert {line["game"] for line in logged(auctions) if "commands" in line} <= ids
    assert any("commands" in line for line in logged(auctions))


async def test_play_goes_on_through_rebuilds_and_without_the_database(cluster):
    request = application(24, rounds=2, seed="rebuild", max_rounds=25)
    async with cluster.services() as services:
        await services.tournament.open_tournament(request)
    assert cluster.run("rebuild").status == 0
    await assert_ends_as_if_undisturbed(cluster, request)

    request = application(24, rounds=2, seed="no database", max_rounds=25)
    async with cluster.services() as services:
        await services.tournament.open_tournament(request)
    cluster.postgres.kill()
    [archive] = cluster.copies("archive")

    async def is_played_out():
        return len((await cluster.stored(request))[AUDITS]) == 12 and metric(archive, "rentier_consumer_lag")

    async def has_caught_up():
        return not metric(archive, "rentier_consumer_lag")

    await until(is_played_out)
    cluster.postgres.start()
    await until(has_caught_up)
    await assert_ends_as_if_undisturbed(cluster, request)


async def test_an_import_brings_finished_tournaments_over_once_and_sets_nothing_off(rig):
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 7), "--rounds", 2, "--seed", 1]
    result = answer(*call)
    before = [answer(*question) for question in questions(call, result)]
    rig.start(EVERYTHING, EVERYTHING)
    assert rig.answer("import") == {"tournaments": 1, "games": 4, "games_already_there": 0, "left_out": {}}
    assert rig.answer("import") == {"tournaments": 0, "games": 0, "games_already_there": 4, "left_out": {}}
    for process in rig.processes:
        process.stop()
    rig.mend()
    assert [rig.answer(*question) for question in questions(call, result)] == before
    async with open_kafka_log(rig.config) as log:
        assert [len(await streams(log, topic)) for topic in (GAMES, AUCTIONS, AUDITS)] == [4, 0, 4]

    # Another folder has the same seeded tournament, and one that is not over.
    answer(*call, "--data", "other")
    with start(*call[:3], "--rounds", 50, "--data", "other") as unfinished:
        assert unfinished.stderr.readline().startswith("Hosting")
        unfinished.kill()
    run = rig.run("import", "other", "--json")
    assert (run.status, run.json["games"], run.json["games_already_there"]) == (1, 0, 4)
    assert ["It is not over" in reason for reason in run.json["left_out"].values()] == [True]


def test_a_sheet_may_name_the_bots_that_the_game_service_has(rig):
    rig.start(EVERYTHING, arguments=BOT)
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 2, ["mine", "buyer"]), "--rounds", 1, "--seed", 1]
    assert rig.answer(*call) == rig.answer(*call, *BOT) == answer(*call, *BOT)
    assert "does not have this bot other" in rig.run(*call, "--bot", BOT[1].replace("mine=", "other=")).refusal()


async def test_a_service_refuses_to_start_on_a_topic_that_would_expire(rig, kafka_log):
    await kafka_log.admin.create_topics([NewTopic(f"{rig.name}.games", 4, 1)])
    await asyncio.sleep(0.5)
    sentence = rentier("serve", "auction", "--listen", "127.0.0.1:0", env=rig.env, timeout=60).refusal()
    assert f"{rig.name}.games would lose records, as its retention.ms is 604800000" in sentence


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda url: url.replace("@", "x@"), "refuses RENTIER_DATABASE: password authentication failed"),
        (lambda url: url.replace("@", "@tail@"), "has an @ in its user name or password"),
        (lambda url: f"{url}?sslmod=require", "an option that PostgreSQL does not know"),
    ],
)
def test_a_service_refuses_to_start_with_a_wrong_database_setting(rig, spoil, cause):
    env = rig.env | {"RENTIER_DATABASE": spoil(rig.env["RENTIER_DATABASE"])}
    assert cause in rentier("serve", "archive", "--listen", "127.0.0.1:0", env=env, timeout=60).refusal()
