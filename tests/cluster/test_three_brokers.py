"""Three brokers with SCRAM and client certificates lose no move in an upgrade from the release, or under any fault."""

import asyncio

from deploy.local.postgres import LocalPostgres
from tests.cluster.faults import scenarios
from tests.cluster.faults.brokers import CERTIFICATE, SCRAM
from tests.cluster.faults.cluster import released_cluster
from tests.support.certificates import make_certificate
from tests.support.command import rentier


async def every_other_fault(cluster):
    for fault in (
        scenarios.old_instance_returns,
        scenarios.database_restarted,
        scenarios.one_instance_cut_off,
        scenarios.all_services_cut_off,
        scenarios.disk_lost,
    ):
        await fault(cluster)
        await cluster.until_every_game_has_moved()


async def assert_wrong_credentials_are_named(cluster, folder):
    certificate, key = map(str, make_certificate(folder / "stranger"))
    for protocol, change, cause in (
        (SCRAM, {"PASSWORD": "wrong"}, "refuses the SASL mechanism, user name or password"),
        (CERTIFICATE, {"CERT_FILE": certificate, "KEY_FILE": key}, "client certificate"),
    ):
        env = cluster.rig.env | cluster.brokers.settings(protocol)
        env |= {f"RENTIER_KAFKA_{name}": value for name, value in change.items()}
        assert cause in (await asyncio.to_thread(rentier, "serve", "auction", env=env, timeout=90)).refusal()


async def test_no_acknowledged_move_is_lost_and_every_game_goes_on(installations, tmp_path):
    release, _ = installations
    postgres = LocalPostgres(tmp_path / "postgres")
    try:
        postgres.start()
        async with released_cluster(tmp_path, postgres, release.command) as cluster:
            # The release would halt a game that has standing orders. Games with them need more rounds to last as long.
            for fault, options in ((scenarios.upgrade, []), (every_other_fault, ["--orders", "--max-rounds=40"])):
                found = await cluster.under_load(fault, *options)
                assert (found["ok"], found["verified"]["faults"], found["stall"]) == (True, [], None)
                assert found["verified"]["moves"]
            assert all(instance.running for instance in cluster.new.values())
            call = ["audit", "--all", "--json", "--server", cluster.new["readers"].address]
            assert (await asyncio.to_thread(rentier, *call, env=cluster.rig.env)).json["ok"]
            await assert_wrong_credentials_are_named(cluster, tmp_path)
            assert all(cluster.brokers.password not in each.log_file.read_text() for each in cluster.rig.processes)
    finally:
        postgres.stop()
