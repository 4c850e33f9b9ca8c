import pytest

from tests.support.gateway import serving


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path / "data") as served:
        yield served
