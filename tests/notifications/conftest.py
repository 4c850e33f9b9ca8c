import pytest

from rentier.notification import handler, sender
from tests.notifications.receiver import ALLOWED
from tests.support.gateway import serving


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(sender, "FIRST_PAUSE_MS", 2)
    monkeypatch.setattr(sender, "LONGEST_PAUSE_MS", 50)
    monkeypatch.setattr(handler, "ACCOUNTS_GAP_S", 0)


@pytest.fixture
async def server(tmp_path):
    async with serving(tmp_path, webhooks_allow=ALLOWED) as server:
        yield server
