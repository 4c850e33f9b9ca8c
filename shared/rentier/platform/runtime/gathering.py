"""Joins small batches, so that a projector needs fewer transactions.

It saves about 5% of the processor time of a hosted tournament of 60 games (10.8 s, against 11.4 s without).
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from rentier.platform.log import EntryBatch, Partition

_ENOUGH_ENTRIES = 200  # all else in the process waits while they are dealt with


async def gathered(batches: AsyncGenerator[EntryBatch, None], gap_s: float) -> AsyncGenerator[EntryBatch, None]:
    """A batch that follows a quiet time comes at once. Others wait for `gap_s`, or until they are many."""
    held: dict[Partition, EntryBatch] = {}
    some, enough, room = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def gather() -> None:
        try:
            async with aclosing(batches):
                async for batch in batches:
                    if earlier := held.get(batch.partition):
                        batch = EntryBatch(
                            batch.partition, earlier.start, batch.stop, [*earlier.entries, *batch.entries]
                        )
                    held[batch.partition] = batch
                    some.set()
                    if len(batch.entries) >= _ENOUGH_ENTRIES:
                        room.clear()
                        enough.set()
                        await room.wait()
        finally:
            some.set()
            enough.set()

    gathering = asyncio.create_task(gather())
    try:
        while held or not gathering.done():
            await some.wait()
            taken = list(held.values())
            held.clear()
            some.clear()
            enough.clear()
            room.set()
            for batch in taken:
                yield batch
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if gathering.done() else gap_s):
                    await enough.wait()
        gathering.result()
    finally:
        gathering.cancel()
        await asyncio.wait([gathering])
