import os

import pytest

from tests.client.hosts import host_on_a_thread


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("RENTIER_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RENTIER_RECEIPTS", str(tmp_path / "receipts"))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with host_on_a_thread(tmp_path_factory.mktemp("data")) as host:
        yield host
