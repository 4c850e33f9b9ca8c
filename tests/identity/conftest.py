import pytest

from tests.identity.parts import Clock
from tests.support.gateway import serving


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def served(tmp_path):
    async with serving(tmp_path) as served:
        yield served
