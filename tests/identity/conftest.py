import pytest

from tests.identity.parts import Clock


@pytest.fixture
def clock():
    return Clock()
