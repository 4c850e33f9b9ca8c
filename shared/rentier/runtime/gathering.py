"""Joining a stream's small pages, for a reader to whom each page costs as much as hundreds of entries."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from rentier.log import Page, Partition

_ENOUGH_ENTRIES = 200  # all else in the process waits while they are dealt with


async def gathered(pages: AsyncGenerator[Page, None], gap_s: float) -> AsyncGenerator[Page, None]:
    """A page that follows a quiet spell comes at once. Others wait for `gap_s`, or until they are many."""
    held: dict[Partition, Page] = {}
    some, enough, room = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def gather() -> None:
        try:
            async with aclosing(pages):
                async for page in pages:
                    if earlier := held.get(page.partition):
                        page = Page(page.partition, earlier.start, page.stop, [*earlier.entries, *page.entries])
                    held[page.partition] = page
                    some.set()
                    if len(page.entries) >= _ENOUGH_ENTRIES:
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
            for page in taken:
                yield page
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if gathering.done() else gap_s):
                    await enough.wait()
        gathering.result()
    finally:
        gathering.cancel()
        await asyncio.wait([gathering])
