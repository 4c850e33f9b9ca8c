import pytest

from tests.release.upgrading import assert_it_goes_on, install_release, store_a_days_work


@pytest.mark.long
def test_a_released_data_folder_opens_goes_on_and_audits_and_the_released_client_plays(tmp_path):
    release, current = install_release(tmp_path, {})
    kept = store_a_days_work(release, max_rounds=100)
    as_it_was_left = current.run("audit", "--all", "--partial", "--json")
    assert (as_it_was_left.status, as_it_was_left.json["ok"]) == (0, True)
    assert_it_goes_on(release, current, kept)
