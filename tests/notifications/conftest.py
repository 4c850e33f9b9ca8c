import pytest

from rentier.notification import backoff, handler
from tests.notifications.receiver import ALLOWED
from tests.support.gateway import serving


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(backoff, "FIRST_PAUSE_MS", 2)
    monkeypatch.setattr(backoff, "LONGEST_PAUSE_MS", 50)
    monkeypatch.setattr(backoff, "FIRST_RETRY_MS", 5)
    monkeypatch.setattr(backoff, "LONGEST_RETRY_MS", 100)
    monkeypatch.setattr(handler, "ACCOUNTS_GAP_S", 0)


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path, webhooks_allow=ALLOWED) as server:
        yield server
