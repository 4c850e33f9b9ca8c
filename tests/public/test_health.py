"""The HTTP health checks tell a process that is alive from one that is ready, and from one that is stuck."""

import httpx
import pytest

from deploy.local.ports import free_port
from rentier.server.health import Health
from rentier.server.monitoring import monitoring
from tests.cli.test_serve import serving
from tests.support.command import answer, start


def status_of(port, path):
    return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False, timeout=60).status_code


@pytest.mark.long
def test_a_running_server_is_alive_and_ready_on_both_ports():
    metrics, web = free_port(), free_port()
    with serving("--metrics", f"127.0.0.1:{metrics}", "--web", f"127.0.0.1:{web}"):
        assert {status_of(port, path) for port in (metrics, web) for path in ("/livez", "/readyz")} == {200}
        assert "rentier_live_games" in httpx.get(f"http://127.0.0.1:{metrics}/metrics", trust_env=False).text


@pytest.mark.long
def test_a_service_that_waits_for_its_broker_is_alive_and_not_ready():
    answer("keys")
    port, env = free_port(), {"RENTIER_KAFKA": f"127.0.0.1:{free_port()}", "RENTIER_LOG_LEVEL": "info"}
    with start("serve", "auction", "--listen", "127.0.0.1:0", "--metrics", f"127.0.0.1:{port}", env=env) as server:
        try:
            next(line for line in server.stderr if "Waiting for the broker" in line)
            assert (status_of(port, "/livez"), status_of(port, "/readyz")) == (200, 503)
        finally:
            server.terminate()
            server.communicate()


async def test_a_stuck_event_loop_fails_both_checks_and_still_gives_its_metrics(monkeypatch):
    monkeypatch.setattr("rentier.server.monitoring._STUCK_S", 0.01)
    with monitoring("127.0.0.1", port := free_port(), Health(is_ready=True)):
        # These requests block the loop.
        assert [status_of(port, path) for path in ("/livez", "/readyz", "/metrics")] == [503, 503, 200]
