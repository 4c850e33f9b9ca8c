import shutil

import pytest

from tests.release.upgrading import assert_it_goes_on, install_release, store_a_days_work


@pytest.mark.long
def test_a_released_data_folder_opens_goes_on_and_audits_and_the_released_client_plays(tmp_path):
    release, current = install_release(tmp_path, {})
    kept = store_a_days_work(release, max_rounds=100)
    assert current.run("backup", "-o", "crashed.backup").status == 0
    shutil.copytree(tmp_path / "receipts", tmp_path / "receipts-then")
    as_it_was_left = current.run("audit", "--all", "--partial", "--json")
    assert (as_it_was_left.status, as_it_was_left.json["ok"]) == (0, True)
    assert_it_goes_on(release, current, kept)

    # All of that again, from a backup of the folder as the release left it.
    for name in ("rentier-data", "receipts"):
        shutil.rmtree(tmp_path / name)
    (tmp_path / "receipts-then").rename(tmp_path / "receipts")
    assert current.run("restore", "crashed.backup").status == 0
    assert_it_goes_on(release, current, kept)
