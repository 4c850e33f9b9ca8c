from tests.release.upgrading import assert_it_goes_on, install_release, store_a_days_work


def test_a_released_cluster_opens_goes_on_and_audits_and_the_released_client_plays(rig, tmp_path):
    release, current = install_release(tmp_path, rig.env | {"RENTIER_KEYS": str(tmp_path / "released-keys")})
    assert_it_goes_on(release, current, store_a_days_work(release, max_rounds=4))
