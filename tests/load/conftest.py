import pytest

from tests.client.hosts import host_on_a_thread


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with host_on_a_thread(tmp_path_factory.mktemp("data")) as host:
        yield host
