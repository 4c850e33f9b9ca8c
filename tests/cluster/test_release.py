from dataclasses import replace

from tests.release.upgrading import assert_it_goes_on, store_a_days_work


def test_a_released_cluster_opens_goes_on_and_audits_and_the_released_client_plays(rig, installations, tmp_path):
    settings = rig.env | {"RENTIER_KEYS": str(tmp_path / "released-keys")}
    release, current = (replace(each, settings=each.settings | settings) for each in installations)
    assert_it_goes_on(release, current, store_a_days_work(release, max_rounds=4))
