"""Starts the extra processes of `tournament run --jobs`. Each hosts the games of some of the log's partitions."""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, redirect_stdout
from pathlib import Path

from rentier.bots.roster import load_roster
from rentier.errors import RentierError
from rentier.platform.exit_status import run_reporting
from rentier.server.data_folder import DataFolder


@asynccontextmanager
async def workers(folder: Path, registrations: Sequence[str], jobs: int) -> AsyncIterator[None]:
    """For shares 1 and up. Share 0 is the caller's, who holds the folder's lock. If one fails, so does the caller."""
    processes: list[asyncio.subprocess.Process] = []
    try:
        for share in range(1, jobs):
            call = [sys.executable, "-P", "-m", __name__, str(folder), str(share), str(jobs), *registrations]
            # In a session of its own it does not hear Ctrl-C, and ends when its input does.
            processes.append(await asyncio.create_subprocess_exec(*call, stdin=subprocess.PIPE, start_new_session=True))
        async with asyncio.TaskGroup() as group:
            watches = [group.create_task(_fail_with(process)) for process in processes]
            yield
            for watch in watches:
                watch.cancel()
    finally:
        for process in processes:
            if process.returncode is None:
                process.kill()  # all that counts is in the log already
            await process.wait()


async def _fail_with(process: asyncio.subprocess.Process) -> None:
    status = await process.wait()
    raise RentierError(f"One of the jobs has ended (status {status}). The same command resumes the tournament.")


def _end_with_the_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _main() -> None:
    threading.Thread(target=_end_with_the_caller, daemon=True).start()  # a stuck bot would hold up the event loop
    folder, share, jobs, *registrations = sys.argv[1:]
    with redirect_stdout(sys.stderr):  # bots may print
        asyncio.run(DataFolder(Path(folder)).host_a_share(load_roster(registrations), int(share), int(jobs)))


if __name__ == "__main__":
    run_reporting(_main)
