"""`rentier backup` and `rentier restore` on data folders, as an operator calls them."""

from contextlib import closing

import pytest

from tests.backup.moving import SAMPLE
from tests.backup.under_load import assert_it_goes_on, back_up_under_load
from tests.client.hosts import HostProcess
from tests.support.command import answer, rentier

pytestmark = pytest.mark.long


async def test_a_backup_under_load_restores_with_every_acknowledged_move_and_play_goes_on(tmp_path):
    data, new, path = tmp_path / "data", tmp_path / "new", tmp_path / "night.backup"
    with closing(HostProcess(data)) as old:
        played = await back_up_under_load(
            old.address, old._operator.token, lambda: answer("backup", "-o", path, "--data", data)
        )
        assert "is not empty" in rentier("restore", path, "--data", data).refusal()
    report = answer("restore", path, "--data", new)
    with closing(HostProcess(new)) as restored:
        await assert_it_goes_on(restored.address, played, report)


def test_mistakes_are_refused_in_a_sentence(tmp_path):
    data = tmp_path / "data"
    assert "Nothing has been hosted" in rentier("backup", "-o", tmp_path / "b", "--data", data).refusal()
    assert "not an ordinary file" in rentier("backup", "-o", tmp_path, "--data", data).refusal()
    assert "the host's own files" in rentier("backup", "-o", data / "log.sqlite", "--data", data).refusal()
    assert "No such file" in rentier("restore", tmp_path / "b", "--data", data).refusal()
    assert not list(tmp_path.iterdir())


def test_only_an_earlier_backup_is_replaced_and_its_keys_can_be_had_alone(tmp_path):
    data, notes, path, keys = (tmp_path / name for name in ("data", "notes.txt", "night.backup", "keys"))
    answer("restore", SAMPLE, "--data", data)
    notes.write_text("precious")
    assert "is not a backup" in rentier("backup", "-o", notes, "--data", data).refusal()
    assert notes.read_text() == "precious"
    first, second = (answer("backup", "-o", path, "--data", data) for _ in range(2))
    assert second["time_ms"] > first["time_ms"]
    assert answer("restore", path, "--keys-only", env={"RENTIER_KEYS": str(keys)}) == {"keys": str(keys), "kept": []}
    assert [key.read_bytes() for key in keys.glob("*.pem")] == [key.read_bytes() for key in data.glob("keys/*.pem")]
