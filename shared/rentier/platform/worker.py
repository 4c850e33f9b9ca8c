"""Runs a long computation in a process of its own, so that the event loop goes on. Private.

Each job gets a new process, which costs about a tenth of a second and the function's imports. So no job queues behind
another, a job that is cancelled stops at once, and its memory is given back.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Iterable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import count
from typing import Any, TypeVar

from rentier.errors import UnavailableError
from rentier.platform.slices import in_slices

_LENGTH_BYTES = 8

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")


async def in_worker(
    function: Callable[[Iterator[_Piece]], Iterable[_Result]], pieces: Iterable[_Piece] | AsyncIterable[_Piece]
) -> AsyncGenerator[_Result, None]:
    """Yields what `function` makes of the pieces. Use it with `aclosing` unless it is read to its end.

    All of them are pickled, so the function must belong to a module, and each piece and result must be small enough to
    pickle in a slice. An error of `pieces` is raised here. If the function fails, its traceback goes to standard error.
    """
    # In a session of its own it does not hear Ctrl-C, and is left for this process to stop.
    call = [sys.executable, "-P", "-m", __name__]
    process = await asyncio.create_subprocess_exec(*call, stdin=PIPE, stdout=PIPE, start_new_session=True)
    assert process.stdin
    assert process.stdout
    process.stdin.write(_framed(function))
    sending = asyncio.create_task(_send(in_slices(pieces) if isinstance(pieces, Iterable) else pieces, process))
    try:
        with suppress(asyncio.IncompleteReadError):
            async for _ in in_slices(count()):
                length = int.from_bytes(await process.stdout.readexactly(_LENGTH_BYTES))
                yield pickle.loads(await process.stdout.readexactly(length))
        await sending
        if status := await process.wait():
            raise UnavailableError(f"A worker process has failed (status {status}); see the server's log.")
    finally:
        sending.cancel()
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def _send(pieces: AsyncIterable[object], process: Process) -> None:
    pipe = process.stdin
    assert pipe
    try:
        with suppress(ConnectionError):  # the process's status says whether it has failed
            async for piece in pieces:
                pipe.write(_framed(piece))
                await pipe.drain()
    except Exception:
        process.kill()  # or it would take the pieces so far for all of them
        raise
    finally:
        pipe.close()


def _framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_LENGTH_BYTES) + data


def _received() -> Iterator[Any]:
    while length := int.from_bytes(sys.stdin.buffer.read(_LENGTH_BYTES)):
        yield pickle.loads(sys.stdin.buffer.read(length))


def _main() -> None:
    pieces, results = _received(), sys.stdout.buffer
    with redirect_stdout(sys.stderr):
        for result in next(pieces)(pieces):
            results.write(_framed(result))
            results.flush()


if __name__ == "__main__":
    _main()
