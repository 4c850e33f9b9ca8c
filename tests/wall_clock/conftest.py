import pytest

from tests.support.wall_clock import HOUR_MS, MINUTE_MS, SteppedTime


@pytest.fixture
def time(monkeypatch):
    return SteppedTime(monkeypatch)


@pytest.fixture
def frozen(monkeypatch):
    return SteppedTime(monkeypatch, frozen=True)


@pytest.fixture(
    params=[-14 * HOUR_MS, -10 * MINUTE_MS, 10 * MINUTE_MS, 14 * HOUR_MS], ids=["-14h", "-10m", "+10m", "+14h"]
)
def step_ms(request):
    return request.param
