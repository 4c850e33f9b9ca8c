import asyncio

from deploy.local.processes import ServiceProcess
from tests.support.gateway import Caller, channel_to, failure_of
from tests.support.hosting import until


async def test_a_revocation_reaches_every_gateway_and_outlives_the_account_service(rig):
    gateways = [ServiceProcess(["gateway"], rig.env, rig.folder / f"gateway-{n}.log") for n in range(2)]
    [account] = rig.start("account").processes
    tokens = [rig.answer("token", "player", "--name", name)["token"] for name in ("Ada", "Bob")]
    rig.processes += gateways
    for gateway in gateways:
        gateway.start()
    for gateway in gateways:
        await asyncio.to_thread(gateway.wait_until_healthy)
    async with channel_to(gateways[0].address) as here, channel_to(gateways[1].address) as there:
        ada, bob = (Caller(there, token) for token in tokens)

        async def is_refused(caller):
            return (await failure_of(caller.get_grant()))[1] == "TOKEN_REVOKED"

        await Caller(here, ada.token).revoke_token()
        await until(lambda: is_refused(ada))
        account.stop()
        assert (await is_refused(ada), await failure_of(bob.get_grant())) == (True, ("OK", ""))
        account.start()
        await asyncio.to_thread(account.wait_until_healthy)
        await Caller(here, bob.token).erase_player()
        await until(lambda: is_refused(bob))
        gateways[1].kill()
        gateways[1].start()
        await asyncio.to_thread(gateways[1].wait_until_healthy)
        await until(lambda: is_refused(ada))
