import json

import pytest

from rentier.cli.directing.access import DirectorAccess
from rentier.cli.directing.gateway import gateway_at
from rentier.cli.directing.session import Session
from tests.support.gateway import serving


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path / "data") as served:
        yield served


@pytest.fixture
async def director(server):
    return await server.caller("director", "Dee")


@pytest.fixture
async def run(server, director, capsys):
    """Does a command's work with a director's token, and gives its JSON."""
    async with gateway_at(server.address, director.token, DirectorAccess(), plain=True) as ask:

        async def run(work, *given):
            await work(Session(ask, as_json=True), *given)
            return json.loads(capsys.readouterr().out.splitlines()[-1])

        yield run
