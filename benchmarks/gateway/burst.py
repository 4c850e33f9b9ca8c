"""Thousands of streams, each on a connection of its own, opened at once."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any

from grpc import aio

from benchmarks.figures import Figure
from benchmarks.gateway.players import new_game
from benchmarks.gateway.server import call, served
from rentier.v1.play_pb2 import PlayRequest

STREAMS = 5000
_PATIENCE_S = 120


async def _count(waits: list[Any]) -> int:
    async def succeeds(wait: Any) -> bool:
        try:
            async with asyncio.timeout(_PATIENCE_S):
                return await wait is not aio.EOF
        except (aio.AioRpcError, TimeoutError):
            return False

    return sum(await asyncio.gather(*map(succeeds, waits)))


async def _first_frame(stream: Any) -> Any:
    """An action with no game is refused, which shows that the stream is served."""
    await stream.write(PlayRequest(actions=[{"game_id": "x" * 65}]))
    return await stream.read()


async def _until_over(stream: Any) -> None:
    while not (await stream.read()).position.HasField("outcome"):
        pass


async def burst() -> AsyncIterator[Figure]:
    async with served() as server, server.connect() as own:
        ann, bob = await server.local.token_for("ann"), await server.local.token_for("bob")
        game_id = await new_game(own, ann, 10)
        await call(own, bob, "join_game", game_id=game_id)
        players = [await server.local.token_for(f"player {n}") for n in range(STREAMS // 2)]
        spectators = [await server.spectator() for _ in range(STREAMS // 2)]
        channels = [server.connect() for _ in range(STREAMS)]

        before_mb, began = server.memory_mb, time.perf_counter()
        playing = [call(channel, token, "play") for channel, token in zip(channels, players, strict=False)]
        watching = [
            call(channel, token, "watch_game", game_id=game_id)
            for channel, token in zip(reversed(channels), spectators, strict=False)
        ]
        connected = await _count([*map(_first_frame, playing), *(stream.read() for stream in watching)])
        yield Figure(f"{STREAMS:,} streams at once: those that got a first frame", connected, least=STREAMS)
        yield Figure(f"{STREAMS:,} streams at once: seconds until the last had", time.perf_counter() - began)
        yield Figure(
            f"{STREAMS:,} streams at once: kB for each, with its connection",
            (server.memory_mb - before_mb) * 1000 / STREAMS,
        )

        cpu_s = server.cpu_s
        await asyncio.sleep(5)
        yield Figure(f"{STREAMS:,} streams at once: per cent of a core while idle", (server.cpu_s - cpu_s) * 20)

        for token in (ann, bob):
            await call(own, token, "act", action={"game_id": game_id, "command": {"resign": {}}})
        yield Figure(
            "spectators who then saw the game end", await _count(list(map(_until_over, watching))), least=len(watching)
        )
        await asyncio.gather(*(channel.close() for channel in channels))
