"""A wait that ends quietly when its time is up."""

import asyncio
from collections.abc import Awaitable


async def wait_at_most(timeout_s: float, awaited: Awaitable[object]) -> bool:
    """False if the time ran out first, which cancels what was awaited."""
    try:
        async with asyncio.timeout(timeout_s):
            await awaited
    except TimeoutError:
        return False
    return True
