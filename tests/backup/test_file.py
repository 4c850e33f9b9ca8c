"""What a backup file holds, who can read it, and what a restore refuses."""

import os
import random
import shutil
import stat
import zlib
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from rentier.errors import DamagedLogError, InputError
from rentier.files import draft_of
from rentier.platform.key_folder import add_key, ensure_secret, read_keys
from rentier.platform.log import GAMES, Partition, owning, partition_of
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.settings import Settings
from rentier.server.backup import copier, file, taking
from rentier.server.backup.file import BackupFile, BackupWriter
from rentier.server.backup.keys import KeyRestore
from rentier.server.data_folder import DataFolder
from rentier.v1.backup_pb2 import HostKeyFile
from tests.backup.moving import SAMPLE, SAMPLE_REQUEST, backed_up, hosting, moved, restored
from tests.support.hosting import application, audit_stored, result_of, streams


@pytest.fixture
async def data(tmp_path):
    async with hosting(tmp_path / "data") as services:
        await result_of(services.tournament, SAMPLE_REQUEST)
    ensure_secret(tmp_path / "data/keys/cluster.secret")
    return tmp_path / "data"


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def keys_of(path, folder):
    with path.open("rb") as file:
        return KeyRestore(BackupFile(path, file).header, Settings(data=folder))


async def refusal(path, folder, **settings):
    with pytest.raises(InputError) as refused:
        await restored(path, folder, **settings)
    return str(refused.value)


async def test_finished_logs_and_keys_come_back_byte_for_byte_and_privately(data):
    new = await moved(data, 3)
    async with hosting(data) as old, hosting(new) as services:
        games = await streams(services.log, GAMES)
        del games["?restored"]
        assert games == await streams(old.log, GAMES)
        assert await result_of(services.tournament, SAMPLE_REQUEST) == await result_of(old.tournament, SAMPLE_REQUEST)
    assert files_in(new / "keys") == files_in(data / "keys")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (new / "keys").iterdir()} == {0o600}


async def test_a_call_without_a_seed_finds_its_tournament_after_any_number_of_restores(data):
    request = application(entrants=4, rounds=1, max_rounds=3)
    request.ClearField("seed")
    async with hosting(data, "tournament") as services:
        id_ = (await services.tournament.open_tournament(request)).tournament_id
    async with hosting(await moved(await moved(data, 2), 3), "tournament") as services:
        assert (await services.tournament.open_tournament(request)).tournament_id == id_


async def test_a_backup_of_version_1_restores_and_plays_on(tmp_path):
    report = await restored(SAMPLE, tmp_path / "new")
    assert (report.tournaments, report.unfinished_games, report.damaged) == (1, 1, [])
    async with hosting(tmp_path / "new") as services:
        await result_of(services.tournament, SAMPLE_REQUEST)
        assert (
            await audit_stored(services, (await services.tournament.open_tournament(SAMPLE_REQUEST)).tournament_id)
        ).ok


async def test_only_its_owner_can_ever_read_it(data, tmp_path, monkeypatch):
    """Whatever the umask, and whatever lay under its name or its draft's."""
    path, draft, modes = tmp_path / "b", draft_of(tmp_path / "b"), set()
    for each in (path, draft):
        each.touch()
        each.chmod(0o666)
    add = BackupWriter.add
    monkeypatch.setattr(BackupWriter, "add", lambda *given: (modes.add(draft.stat().st_mode), add(*given)))
    usual = os.umask(0)
    try:
        await backed_up(data, path)
    finally:
        os.umask(usual)
    assert {stat.S_IMODE(mode) for mode in (*modes, path.stat().st_mode)} == {0o600}


async def test_a_backup_that_fails_leaves_the_earlier_one(data, tmp_path):
    (out := tmp_path / "out").mkdir()
    await backed_up(data, out / "b")
    before = files_in(out)
    (data / "keys").rename(tmp_path / "keys")
    with pytest.raises(InputError, match=r"needs the host key .* RENTIER_KEYS"):
        await backed_up(data, out / "b")
    (tmp_path / "keys").rename(data / "keys")
    with closing(SqliteLog(data / "log.sqlite")) as log:
        log._db.execute("UPDATE batches SET crc = crc + 1")
    with pytest.raises(DamagedLogError):
        await backed_up(data, out / "b")
    assert files_in(out) == before


async def test_any_cut_and_any_altered_byte_is_named_and_nothing_is_written(data, tmp_path):
    whole, path, new = (await backed_up(data)).read_bytes(), tmp_path / "bad", tmp_path / "new"
    start = len(file.MARK) + 4
    for at in [*range(1, 40), *random.Random(1).sample(range(len(whole)), 60), *range(len(whole) - 45, len(whole))]:
        path.write_bytes(whole[:at])
        assert "is cut short" in await refusal(path, new)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert "is damaged" in await refusal(path, new) or at < start
    for content, cause in (
        (whole + b"\0", "something follows its end"),
        (b"", "is empty"),
        ((data / "log.sqlite").read_bytes(), "is not a file that `rentier backup` wrote"),
        (file.MARK + (3).to_bytes(4) + whole[start:], "with a newer rentier"),
    ):
        path.write_bytes(content)
        assert cause in await refusal(path, new)
    assert not new.exists()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda header, frames: header.host_keys.append(HostKeyFile(name="../elsewhere.pem")),
        lambda header, frames: header.cut.partitions.pop(),
        lambda header, frames: frames.reverse(),
        lambda header, frames: frames[0].keys.pop(),
        lambda header, frames: setattr(frames[0], "topic", "other"),
        lambda header, frames: frames[0].values.__setitem__(0, bytes(file.MOST_FRAME_BYTES + 1)),
    ],
)
async def test_a_file_with_a_good_checksum_is_still_checked(tmp_path, spoil):
    with SAMPLE.open("rb") as opened:
        backup = BackupFile(SAMPLE, opened)
        frames = list(backup.frames())
    spoil(backup.header, frames)
    with (tmp_path / "bad").open("wb") as opened:
        writer = BackupWriter(opened, backup.header)
        for frame in frames:
            writer.add(frame)
        writer.finish()
    assert "is damaged" in await refusal(tmp_path / "bad", tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["bad"]


async def test_a_crashed_folder_is_backed_up_with_its_wal_and_never_restored_over(tmp_path):
    async with hosting(tmp_path / "data") as services:
        result = await result_of(services.tournament, SAMPLE_REQUEST)
        crashed = Path(shutil.copytree(tmp_path / "data", tmp_path / "crashed"))
    assert (crashed / "log.sqlite-wal").stat().st_size
    (remains := tmp_path / "remains").mkdir()
    shutil.copy(crashed / "log.sqlite-wal", remains)
    for folder in (crashed, remains):
        before = files_in(folder)
        assert "is not empty" in await refusal(SAMPLE, folder)
        assert files_in(folder) == before
    async with hosting(await moved(crashed, 4), "tournament") as services:
        assert await result_of(services.tournament, SAMPLE_REQUEST) == result


async def test_an_interrupted_restore_is_not_hosted_and_can_be_run_again(data, tmp_path, monkeypatch):
    path, new = await backed_up(data), tmp_path / "new"

    def interrupt(*_):
        raise InterruptedError

    for owner, step in ((copier.Copier, "store_all"), (Path, "rename")):
        with monkeypatch.context() as patched, pytest.raises(InterruptedError):  # noqa: PT012
            patched.setattr(owner, step, interrupt)
            await restored(path, new)
        with pytest.raises(InputError, match=r"A restore into .* is unfinished"), DataFolder(new).stores_for_a_host():
            pass
    assert (await restored(path, new)).games == 1
    assert {each.name for each in new.iterdir()} == {"log.sqlite", "keys", "host.lock"}


async def test_a_log_that_was_damaged_is_reported_and_holds_up_no_other(data, tmp_path):
    with closing(SqliteLog(data / "log.sqlite")) as log:
        async with owning(log, partition_of(log, GAMES, "junk")) as appender:
            await appender.append([("junk", b"\xff\xff")], await appender.bookmark())
    report = await restored(await backed_up(data), tmp_path / "new")
    assert (report.games, report.unfinished_games, report.damaged) == (1, 0, ["junk"])


async def test_other_keys_are_renamed_unless_a_data_folder_needs_them(data, tmp_path):
    path, keys = await backed_up(data), tmp_path / "elsewhere/keys"
    add_key(keys)
    ensure_secret(keys / "cluster.secret")
    before = files_in(keys)
    await restored(path, tmp_path / "new", keys=keys)
    assert read_keys(keys).public_keys == read_keys(data / "keys").public_keys
    assert files_in(keys) == files_in(data / "keys") | {Path(f"{x}.before-restore-1"): before[x] for x in before}
    assert "belongs to the data folder" in await refusal(SAMPLE, tmp_path / "other", keys=data / "keys")


async def test_lost_keys_come_back_beside_those_that_were_made_since(data):
    path, keys = await backed_up(data), data / "keys"
    [first] = keys.glob("*.pem")
    add_key(keys)
    before = files_in(keys)
    for lost in (keys / "cluster.secret", first):
        lost.unlink()
        assert keys_of(path, data).add_missing() == []
        assert files_in(keys) == before
    (keys / "cluster.secret").write_text("a newer secret")
    assert keys_of(path, data).add_missing() == [keys / "cluster.secret"]
    with pytest.raises(InputError, match="shares no key"):
        keys_of(SAMPLE, data).add_missing()
    assert files_in(keys) == before | {Path("cluster.secret"): b"a newer secret"}


async def test_only_the_latest_value_of_a_key_is_kept_even_if_it_is_replaced_meanwhile(log):
    """Kafka still has the older values, and SQLite moves a replaced one beyond the end that was read before."""
    partition, source = Partition("accounts", 0), taking.BackupService(log)
    async with owning(log, partition) as appender:
        await appender.append([(f"key {n}", b"old") for n in range(1500)], b"")
        read, changes = source.read_log, [[("key 0", b""), ("key 1", b"new"), ("key 1499", b"new")]]

        async def read_and_change(request):
            response = await read(request)
            if changes:
                await appender.append(changes.pop(), b"")
            return response

        source.read_log = read_and_change
        frames = [frame async for frame in taking._latest(source, partition)]
    kept = [(key, value) for frame in frames for _, key, value in taking.entries_in(frame)]
    assert kept == [*((f"key {n}", b"old") for n in range(2, 1499)), ("key 1", b"new"), ("key 1499", b"new")]


def test_the_file_is_as_the_manual_describes_it():
    whole, at, frames = SAMPLE.read_bytes(), 15, []
    assert whole[:15] == bytes.fromhex("89 72 65 6E 74 62 61 6B 0D 0A 0A 00 00 00 01")
    while length := int.from_bytes(whole[at : at + 4]):
        assert whole[at + 4 : at + 8] == zlib.crc32(whole[at : at + 4]).to_bytes(4)
        frames.append(zlib.decompress(whole[at + 8 : (at := at + 8 + length)]))
    assert len(frames) > 2
    assert whole[at + 8 :] == sha256(whole[: at + 8]).digest()
