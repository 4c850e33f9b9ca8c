"""The ladder's two topics in a backup, entry by entry."""

from contextlib import asynccontextmanager, closing

import pytest

from rentier.errors import InputError
from rentier.platform.key_folder import ensure_secret, load_keys
from rentier.platform.log import LADDER_PARTITION_KEY, LADDER_TOPICS, LADDERS, SUBMISSIONS, owning, partition_of
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.settings import Settings
from rentier.records.chain import Chain
from rentier.server.backup.service import BackupService
from rentier.server.backup.taking import take_backup
from rentier.v1.backup_service_pb2 import CutLogRequest
from rentier.v1.ladder_log_pb2 import LadderRecord
from tests.backup.moving import restored
from tests.support.log_contract import pairs, stored

LADDER = "ladderabcdefgh"


@asynccontextmanager
async def writing(log):
    ladders, submissions = (partition_of(log, topic, LADDER_PARTITION_KEY) for topic in LADDER_TOPICS)
    async with owning(log, ladders) as records, owning(log, submissions) as code:
        yield records, code


@pytest.fixture
def settings(tmp_path):
    load_keys(tmp_path / "keys")
    ensure_secret(tmp_path / "keys/cluster.secret")
    return Settings(keys=tmp_path / "keys")


async def after_a_restore(source, settings, folder):
    """The restore's report, and what each topic then holds. It has another number of partitions."""
    await take_backup(source, settings, folder / "backup")
    report = await restored(folder / "backup", folder / "new", 3)
    with closing(SqliteLog(folder / "new/log.sqlite")) as log:
        places = {topic: partition_of(log, topic, LADDER_PARTITION_KEY) for topic in LADDER_TOPICS}
        return report, {topic: pairs(await stored(log, place)) for topic, place in places.items()}


async def test_every_record_comes_with_its_code_though_entrants_submit_during_the_backup(log, settings, tmp_path):
    source, chain, written = BackupService(log), Chain(LADDER), []
    async with writing(log) as (records, code):

        async def submit():
            number = len(written)
            await code.append([(f"code {number}", b"%d" % number), ("output", b"of %d" % number)], b"")
            written.append((LADDER, chain.link(LadderRecord(submitted={"version": number}).SerializeToString())))
            await records.append(written[-1:], b"")

        def around(call):
            async def busy(request):
                response = await call(request)
                if getattr(request, "start", 0) == 0:
                    await submit()
                return response

            return busy

        await code.append([("roster id", b"erased"), ("roster id", b"")], b"")
        for _ in range(5):
            await submit()
        source.cut_log, source.read_log = around(source.cut_log), around(source.read_log)
        report, found = await after_a_restore(source, settings, tmp_path)
    assert (found[LADDERS], report.damaged) == (written[:5], [])
    assert {f"code {n}": b"%d" % n for n in range(5)}.items() <= dict(found[SUBMISSIONS]).items()
    assert dict(found[SUBMISSIONS]).keys() & {"output", "roster id"} == {"output"}


async def test_a_ladder_whose_chain_was_broken_is_named(log, settings, tmp_path):
    async with writing(log) as (records, _):
        await records.append([(LADDER, Chain(LADDER).link(b""))] * 2, b"")
    report, _ = await after_a_restore(BackupService(log), settings, tmp_path)
    assert report.damaged == [LADDER]


async def test_a_ladder_that_has_played_nothing_needs_its_key(log, tmp_path):
    async with writing(log) as (records, _):
        opening = LadderRecord(opening={"host_key": b"\xab"}).SerializeToString()
        await records.append([(LADDER, Chain(LADDER).link(opening))], b"")
    with pytest.raises(InputError, match="needs the host key ab"):
        await take_backup(BackupService(log), Settings(keys=tmp_path / "keys"), tmp_path / "backup")


async def test_no_backup_is_taken_between_a_command_and_a_server_of_which_one_knows_no_ladders(log, settings, tmp_path):
    with pytest.raises(InputError, match="command is older than the server"):
        await BackupService(log).cut_log(CutLogRequest())

    class Older:
        partition_count, identity = log.partition_count, log.identity

        async def cut(self):
            return {partition: cut for partition, cut in (await log.cut()).items() if partition.topic != LADDERS}

    with pytest.raises(InputError, match="server is older than this command"):
        await take_backup(BackupService(Older()), settings, tmp_path / "backup")
