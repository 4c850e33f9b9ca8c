"""Backing up a cluster, restoring into one, and moving between a cluster and a data folder."""

from contextlib import closing
from dataclasses import replace

import pytest
from aiokafka import AIOKafkaProducer

from rentier.errors import ConflictError, UnavailableError
from rentier.platform.log import AUDITS, GAMES, LADDERS, TOPICS, TOURNAMENTS, Partition, owning, partitions_of
from rentier.platform.log.kafka.cut import cut_within
from rentier.platform.log.kafka.log import open_kafka_log
from rentier.platform.settings import Settings
from rentier.server.backup import copier
from rentier.server.backup.file import BackupFile
from rentier.server.backup.into_cluster import ClusterRestore
from rentier.server.backup.keys import KeyRestore
from rentier.server.backup.service import BackupService
from rentier.v1.storage_pb2 import Bookmark
from tests.backup.moving import SAMPLE, backed_up, hosting
from tests.backup.under_load import assert_it_goes_on, back_up_under_load
from tests.client.hosts import HostProcess
from tests.cluster.rig import EVERYTHING, Rig
from tests.support.command import answer, rentier
from tests.support.hosting import application, streams, until

ALL = f"account gateway {EVERYTHING}"
GAME, AUDIT, TOURNAMENT = (Partition(topic, 0) for topic in (GAMES, AUDITS, TOURNAMENTS))


def having_read(partition, offset):
    return Bookmark(places=[{"topic": partition.topic, "offset": offset}]).SerializeToString()


async def test_a_backup_under_load_restores_into_a_cluster_and_into_a_folder(rig, servers, tmp_path):
    [old], path = rig.start(ALL).processes, tmp_path / "night.backup"
    token = rig.answer("token", "operator")["token"]
    keys_alone = {"RENTIER_KEYS": rig.env["RENTIER_KEYS"]}
    played = await back_up_under_load(
        old.address, token, lambda: answer("backup", "-o", path, "--server", old.address, env=keys_alone)
    )
    assert "is not empty" in rig.run("restore", path).refusal()
    old.kill()

    report = answer("restore", path, "--data", tmp_path / "data")
    with closing(HostProcess(tmp_path / "data")) as host:
        await assert_it_goes_on(host.address, played, report)

    with Rig(*servers, tmp_path / "second") as second:
        # The database still has the first cluster's tables.
        second.env |= {"RENTIER_KAFKA_PARTITIONS": "3", "RENTIER_DATABASE": rig.env["RENTIER_DATABASE"]}
        report = answer("restore", path, env=second.env)
        await assert_it_goes_on(second.start(ALL).address, played, report)
        assert answer("backup", "-o", path, env=second.env)["entries"]


async def test_a_folder_under_load_moves_into_a_running_cluster_that_had_other_keys(rig, tmp_path):
    data, path = tmp_path / "data", tmp_path / "night.backup"
    rig.env["RENTIER_KAFKA_PARTITIONS"] = "2"
    with closing(HostProcess(data)) as old:
        played = await back_up_under_load(
            old.address, old._operator.token, lambda: answer("backup", "-o", path, "--data", data)
        )
    first, second = rig.start("gateway account game", "archive auction bank notification tournament").processes
    report = answer("restore", path, "--server", second.address, env={"RENTIER_KEYS": rig.env["RENTIER_KEYS"]})
    assert len(report["renamed"]) == 2
    assert rig.run("status").status == 0
    await assert_it_goes_on(first.address, played, report)


async def test_an_interrupted_restore_is_not_hosted_and_goes_on_when_it_is_run_again(rig, tmp_path, monkeypatch):
    request = application(entrants=8, rounds=2, max_rounds=8)
    async with hosting(tmp_path / "data", "tournament", "game", "auction") as services:
        await services.tournament.open_tournament(request)
        await until(lambda: streams(services.log, GAMES))
    path, config = await backed_up(tmp_path / "data"), replace(rig.config, partitions=2)
    monkeypatch.setattr(copier, "_COMMIT_BYTES", 1000)

    async def restore(path, commits):
        async with open_kafka_log(config) as log:
            target, left = BackupService(log), iter(range(commits))
            append = target.append_restored

            async def append_and_die(request):
                response = await append(request)
                if next(left, None) is None:
                    raise InterruptedError
                return response

            target.append_restored = append_and_die
            with path.open("rb") as file:
                backup = BackupFile(path, file)
                await ClusterRestore(backup, target).run(KeyRestore(backup.header, Settings()))

    for commits in (0, 6):
        with pytest.raises(InterruptedError):
            await restore(path, commits)
    async with open_kafka_log(config) as log:
        for refused in (log.claim(GAME), log.cut()):
            with pytest.raises(UnavailableError, match="is being restored"):
                await refused
    with pytest.raises(ConflictError, match="part of another backup"):
        await restore(SAMPLE, 1000)
    await restore(path, 1000)
    assert "is not empty" in rentier("restore", path, env=rig.env).refusal()

    async with rig.start(EVERYTHING).services() as services:
        id_ = (await services.tournament.open_tournament(request)).tournament_id
    await rig.result_of(request)
    [audited] = rig.answer("audit", id_)["tournaments"]
    assert (audited["ok"], audited["games"], sum("It was restored" in x for x in audited["notes"])) == (True, 4, 1)


async def test_a_cut_leaves_out_whole_commits_whose_cause_lies_beyond_it(kafka_log):
    log, partitions = kafka_log, partitions_of(kafka_log, *TOPICS)
    async with owning(log, GAME) as game, owning(log, AUDIT) as bank, owning(log, TOURNAMENT) as tournament:

        async def play(name, size):
            await game.append([(name, b"seal")], b"")
            read = await log.end(GAME)
            await bank.append([(name, bytes(size))] * 2, bookmark := having_read(GAME, read))
            await tournament.append([(name, b"result")], having_read(AUDIT, await log.end(AUDIT)))
            return bookmark

        bookmark = await play("early", 200_000)  # a transaction, whose marker its reader passes
        early = await log._reader.stable_ends(partitions)
        await play("late", 10)
        await play("later", 200_000)
        cut = await cut_within(log._reader, await log._reader.stable_ends(partitions) | {GAME: early[GAME]})
    for partition, count in ((GAME, 1), (AUDIT, 2), (TOURNAMENT, 1)):
        records = await log._reader.read_all(partition, 0, cut[partition].stop)
        assert [record.key for record in records] == [b"early"] * count
    assert cut[AUDIT].bookmark == bookmark


async def test_a_cut_holds_no_match_without_the_ladders_record_of_it(kafka_log, monkeypatch):
    log, ladders, stable_ends = kafka_log, Partition(LADDERS, 0), kafka_log._reader.stable_ends
    async with owning(log, ladders) as ladder, owning(log, TOURNAMENT) as tournament:

        async def with_a_match_drawn_between_two_answers(partitions):
            ends = await stable_ends(partitions)
            if TOURNAMENT in partitions:
                monkeypatch.undo()
                await ladder.append([("ladder", b"drawn")], b"")
                ends[TOURNAMENT] = await tournament.append([("ladder_1", b"opened")], b"")
            return ends

        monkeypatch.setattr(log._reader, "stable_ends", with_a_match_drawn_between_two_answers)
        cut = await log.cut()
    assert [len(await log._reader.read_all(each, 0, cut[each].stop)) for each in (ladders, TOURNAMENT)] == [1, 1]


async def test_a_cut_neither_waits_for_an_open_transaction_nor_holds_an_aborted_one(kafka_log, config):
    async with owning(kafka_log, GAME) as game:
        await game.append([("kept", b"1")], bookmark := having_read(TOURNAMENT, 0))
    async with AIOKafkaProducer(transactional_id=config.name("games.0"), **config.client()) as released:
        for is_left_open in (False, True):
            await released.begin_transaction()
            await released.send_and_wait(config.name(GAMES), b"2", b"lost", 0, headers=[("bookmark", b"")])
            if not is_left_open:
                await released.abort_transaction()
        cut = (await kafka_log.cut())[GAME]
        assert cut.stop < await kafka_log.end(GAME)
        assert [record.key for record in await kafka_log._reader.read_all(GAME, 0, cut.stop)] == [b"kept"]
        assert cut.bookmark == bookmark
        await released.abort_transaction()
