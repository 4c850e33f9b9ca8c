import asyncio

from rentier.platform.waits import wait_at_most


async def test_it_says_whether_the_wait_ended_in_time():
    event = asyncio.Event()
    assert not await wait_at_most(0.001, event.wait())
    asyncio.get_running_loop().call_soon(event.set)
    assert await wait_at_most(3600, event.wait())
