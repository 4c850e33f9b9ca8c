from contextlib import asynccontextmanager

import httpx
import pytest

from rentier.platform.settings import Settings
from rentier.server.health import Health
from rentier.server.web_server import listening, web_server
from tests.support.gateway import serving


@pytest.fixture
def site(tmp_path):
    """Opens a server with its pages, and gives it and a client of theirs."""

    @asynccontextmanager
    async def site(**settings):
        async with (
            serving(tmp_path, **settings) as server,
            web_server(
                Settings(data=tmp_path, **settings), server.services.gateway, listening("127.0.0.1", 0), Health(True)
            ) as url,
            httpx.AsyncClient(base_url=url, verify=False, trust_env=False) as http,
        ):
            yield server, http

    return site
