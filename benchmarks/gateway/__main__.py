import asyncio
import sys

from benchmarks.figures import Figure, report
from benchmarks.gateway.burst import burst
from benchmarks.gateway.stalled import stalled
from rentier.server.open_files import allow_many_connections


async def _figures() -> list[Figure]:
    return [figure for benchmark in (burst, stalled) async for figure in benchmark()]


if __name__ == "__main__":
    allow_many_connections()
    sys.exit(report(asyncio.run(_figures())))
