"""The data folder's server, on a thread of its own, so that the main one is free for the terminal and Ctrl-C."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rentier.server.local_server import local_server


@contextmanager
def own_server(data: Path | None, name: str) -> Iterator[tuple[str, str]]:
    """Yields its address, and a token for the player of this name."""
    ready: Future[tuple[str, str]] = Future()
    done: Future[None] = Future()

    async def serve() -> None:
        async with local_server(data) as server:
            ready.set_result((server.address, await server.token_for(name)))
            await asyncio.shield(asyncio.wrap_future(done))

    with ThreadPoolExecutor(1) as thread:
        serving = thread.submit(asyncio.run, serve())
        try:
            either: list[Future[Any]] = [ready, serving]
            wait(either, return_when="FIRST_COMPLETED")
            if ready.done():
                yield ready.result()
        finally:
            done.set_result(None)
            serving.result()  # if the server failed, that is why the player did
