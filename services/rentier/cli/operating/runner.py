"""`rentier runner`: plays the programs of a server's ladders, until SIGTERM or Ctrl-C."""

import asyncio
import logging
from contextlib import aclosing
from pathlib import Path

from rentier.errors import InputError
from rentier.platform.json_logs import log_as_json
from rentier.platform.rpc.addresses import split_address
from rentier.platform.settings import Settings, load_settings
from rentier.runner.ladder.remote_gateway import RemoteGateway
from rentier.server.cluster import Cluster
from rentier.server.runners import checked_runner
from rentier.server.serving import until_signalled

_logger = logging.getLogger(__name__)


def run(server: str, gateway: str | None, cores: int | None, data: Path | None) -> None:
    settings = load_settings(data)
    settings = settings.model_copy(update={"runner_cores": cores or settings.runner_cores})
    cluster = Cluster(server, settings)
    host, port = split_address(gateway or str(cluster).split(",")[0], "--gateway")
    if not port:
        raise InputError("--gateway needs a port to connect to, not 0.")
    asyncio.run(until_signalled(_work(cluster, f"{host}:{port}", settings)))


async def _work(cluster: Cluster, gateway: str, settings: Settings) -> None:
    async with cluster.hosting({}) as services, aclosing(RemoteGateway(gateway, settings)) as remote:
        jobs = await checked_runner(services, remote, settings)
        log_as_json(settings.log_level)
        _logger.info("Ready.", extra={"server": str(cluster), "gateway": gateway})
        await jobs.run()
