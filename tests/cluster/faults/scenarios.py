"""The faults, in the order in which one cluster meets them. Each ends with the cluster whole again."""

import asyncio
import shutil
import signal

from deploy.health import is_serving
from tests.cluster.faults.brokers import CERTIFICATE, SCRAM, controller_known_to, once_in_sync
from tests.support.command import rentier
from tests.support.hosting import until

# Longer than a member's session, a call's deadline and a transaction's time limit.
PARTITION_S = 16


async def no_fault(cluster):
    await asyncio.sleep(10)


async def upgrade(cluster):
    """As the manual says: start the new instances, and stop the old ones of each service once the new are ready."""
    old, new = cluster.old, cluster.new
    for instance in new.values():
        instance.start()
    for names in (["readers"], ["game 1", "game 2"], ["others"], ["gateway"]):
        for name in names:
            await new[name].until_ready()
        if names == ["gateway"]:
            cluster.entrance.target = new["gateway"].address
        else:
            await new["gateway"].until_it_logs("Standing by")
            assert not await asyncio.to_thread(is_serving, new["gateway"].address)
        for name in names:
            await old[name].terminate()
        await cluster.until_every_game_has_moved()


async def old_instance_returns(cluster):
    """Beside new instances it is refused a share. Alone it gets every partition, and can write to none."""
    games, stray = [cluster.new["game 1"], cluster.new["game 2"]], cluster.instance("game 1", is_released=True)
    stray.start()
    await stray.until_it_logs("InconsistentGroupProtocol")
    await cluster.until_every_game_has_moved()
    await asyncio.gather(*(instance.terminate() for instance in games))
    before = await cluster.games_in_play()
    for number in range(int(cluster.rig.env["RENTIER_KAFKA_PARTITIONS"])):
        await stray.until_it_logs(f'"partition": {number}')
    assert "rentier.v1.Bookmark" in stray.log_file.read_text()
    assert await cluster.games_in_play() == before
    await stray.terminate()
    for instance in games:
        instance.start()
    for instance in games:
        await instance.until_ready()


async def _cut_off(forwarders):
    for forwarder in forwarders:
        forwarder.cut()
    await asyncio.sleep(PARTITION_S)
    for forwarder in forwarders:
        forwarder.mend()


async def one_instance_cut_off(cluster):
    """The gateway still reaches it. Play resumes without it, and what it had sent arrives only afterwards."""
    forwarders = cluster.brokers.forwarders[CERTIFICATE].values()
    for forwarder in forwarders:
        forwarder.cut()
    await cluster.until_every_game_has_moved()
    for forwarder in forwarders:
        forwarder.mend()
    await _until_shared_out(cluster)


async def all_services_cut_off(cluster):
    await _cut_off(
        [each for protocol in (SCRAM, CERTIFICATE) for each in cluster.brokers.forwarders[protocol].values()]
    )
    await _until_shared_out(cluster)


async def one_broker_cut_off(cluster):
    """The other brokers still reach it, so it keeps the partitions that it leads."""
    await _cut_off([cluster.brokers.forwarders[protocol][1] for protocol in (SCRAM, CERTIFICATE)])
    await _until_shared_out(cluster)


async def disk_lost(cluster):
    """Of the controller. Its broker comes back empty, and copies everything from the others."""
    nodes = cluster.brokers.nodes
    number = controller_known_to(nodes[1])
    node, other = nodes[number], nodes[number % 3 + 1]
    assert any(each["leader"] == number for each in (await once_in_sync(other)).values())
    node.kill()
    shutil.rmtree(node.folder / "data")
    await asyncio.to_thread(node.start)
    await once_in_sync(node)
    assert any(file.stat().st_size for file in node.folder.glob(f"data/{cluster.rig.name}.games-0/*.log"))


async def database_restarted(cluster):
    await asyncio.to_thread(cluster.postgres.child.stop, signal.SIGINT)
    await asyncio.sleep(5)
    await asyncio.to_thread(cluster.postgres.start)


async def tables_rebuilt(cluster):
    call = ["rebuild", "--server", cluster.new["readers"].address]
    assert (await asyncio.to_thread(rentier, *call, env=cluster.rig.env)).status == 0


async def _until_shared_out(cluster):
    """Every instance has partitions again."""

    async def each_has_a_share():
        sharing = {copy.address for copy in await cluster.rig.owners(cluster.new["readers"].address)}
        return sharing == {instance.address for instance in cluster.new.values()}

    await until(each_has_a_share)
