"""The most that any server on grpc.aio could do: a move's messages, with no game behind them."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack
from typing import Any

import grpc
import psutil
import uvloop
from grpc import aio

from benchmarks.remote.servers import cpu_seconds
from rentier.tools.load.plan import Shape

# Of about the real sizes. A turn is a throw, answered with an outcome and a prompt, and an end, which prompts the next.
_THROW, _END, _OUTCOME = b"t" * 60, b"e" * 60, b"o" * 300
_ASK_TO_THROW, _ASK_TO_END = b"t" * 600, b"e" * 900
_NO_PINGS = ("grpc.http2.bdp_probe", 0)  # as on our own connections


async def moves_per_cpu_second(shape: Shape, seconds: float) -> float:
    moves = 0

    async def play(call: Any, starts: bool) -> None:
        nonlocal moves
        if starts:
            await call.write(_THROW)
        while True:
            frame = await call.read()
            moves += frame != _ASK_TO_THROW
            if frame != _OUTCOME:
                await call.write(_THROW if frame == _ASK_TO_THROW else _END)

    async with AsyncExitStack() as stack:
        server = await asyncio.create_subprocess_exec(sys.executable, "-m", __name__, stdin=PIPE, stdout=PIPE)
        stack.push_async_callback(asyncio.sleep, 1)  # gRPC has yet to tell this loop of the closed streams
        stack.push_async_callback(server.communicate, b"\n")
        address = (await server.stdout.readline()).decode().strip() if server.stdout else ""
        calls: list[Any] = []
        for number in range(shape.connections):
            channel = aio.insecure_channel(address, [("grpc.use_local_subchannel_pool", 1), _NO_PINGS])
            call: Any = (await stack.enter_async_context(channel)).stream_stream("/bare/play")()
            calls.append(call)
            await call.write(b"%d %d" % (number, number - number % shape.seats + (number + 1) % shape.seats))
            await call.read()
        for number, call in enumerate(calls):
            stack.callback(asyncio.create_task(play(call, number % shape.seats == 0)).cancel)
        await asyncio.sleep(seconds / 2)
        moves_before, cpu_before_s = moves, cpu_seconds([psutil.Process(server.pid)])
        await asyncio.sleep(seconds)
        return (moves - moves_before) / (cpu_seconds([psutil.Process(server.pid)]) - cpu_before_s)


async def _serve() -> None:
    """Until it is sent a line, or its input ends."""
    seats: dict[bytes, Any] = {}

    async def play(unused: object, context: Any) -> None:
        seat, following = (await context.read()).split()
        seats[seat] = context
        await context.write(_OUTCOME)
        while isinstance(move := await context.read(), bytes):
            await context.write(_ASK_TO_END if move == _THROW else _OUTCOME)
            if move == _END:
                await seats[following].write(_ASK_TO_THROW)

    handler = grpc.method_handlers_generic_handler("bare", {"play": grpc.stream_stream_rpc_method_handler(play)})
    server = aio.server(handlers=[handler], options=[_NO_PINGS])
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(f"127.0.0.1:{port}", flush=True)
    await asyncio.to_thread(sys.stdin.readline)
    await server.stop(None)


if __name__ == "__main__":
    uvloop.run(_serve())
