"""Limits are counted by a visitor's own address behind a trusted proxy, and nobody can choose their address."""

import pytest

from rentier.errors import InputError
from rentier.platform.proxies import LOOPBACK, TrustedProxies
from rentier.platform.settings import load_settings
from rentier.v1.identity_pb2 import RegisterRequest
from tests.support.gateway import METHODS, failure_of
from tests.web.conftest import site  # noqa: F401
from tests.web.test_guest_games import from_address, made_until_refused


@pytest.mark.parametrize(
    ("setting", "peer", "headers", "visitor"),
    [
        (LOOPBACK, "192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        (LOOPBACK, "127.0.0.1:5000", [], "127.0.0.1"),
        (LOOPBACK, "127.0.0.1", ["198.51.100.1, 192.0.2.1"], "192.0.2.1"),
        (LOOPBACK, "[::1]:5000", ["198.51.100.1", "192.0.2.1:443"], "192.0.2.1"),
        (LOOPBACK, "[::ffff:127.0.0.1]:5000", ["::ffff:192.0.2.1"], "192.0.2.1"),
        (LOOPBACK, "127.0.0.1", ["198.51.100.1, unknown"], "127.0.0.1"),
        (LOOPBACK, "127.0.0.1", ["[2001:db8:0:1:2:3:4:5]:443"], "2001:db8:0:1::/64"),
        (LOOPBACK, "2001:db8:0:1::9", [], "2001:db8:0:1::/64"),
        ("10.0.0.0/8", "10.0.0.1", ["198.51.100.1, 192.0.2.1, 10.0.0.2"], "192.0.2.1"),
        ("10.0.0.0/8", "127.0.0.1", ["192.0.2.1"], "127.0.0.1"),
        ("*", "10.0.0.1", ["198.51.100.1, 192.0.2.1"], "192.0.2.1"),
        ("none", "127.0.0.1", ["192.0.2.1"], "127.0.0.1"),
    ],
)
def test_the_visitor_is_the_last_address_that_is_not_trusted(setting, peer, headers, visitor):
    assert TrustedProxies(setting).visitor(peer, headers) == visitor


def test_the_setting_is_checked_and_has_a_second_name(monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "10.0.0.1")
    assert load_settings().trusted_proxies == "10.0.0.1"
    monkeypatch.setenv("RENTIER_TRUSTED_PROXIES", "proxy.example")
    with pytest.raises(InputError, match="RENTIER_TRUSTED_PROXIES takes addresses"):
        load_settings()


async def test_guests_behind_a_proxy_have_limits_of_their_own_and_others_cannot_claim_to_be_one(site):  # noqa: F811
    async with site(limit_games=1) as (_, http), from_address(http, 2) as stranger:
        made = []
        for client, claims in (
            (http, ["192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1"]),
            (stranger, ["::3", "9.9.9.9"]),
        ):
            for claim in claims:
                client.headers["x-forwarded-for"] = claim
                made.append(len(await made_until_refused(client)))
        assert made == [3, 3, 0, 3, 0]


@pytest.mark.parametrize(("trusted", "is_shared"), [(LOOPBACK, False), ("none", True)])
async def test_registrations_over_grpc_are_limited_by_the_same_address(site, monkeypatch, trusted, is_shared):  # noqa: F811
    monkeypatch.setenv("RENTIER_TRUSTED_PROXIES", trusted)
    monkeypatch.setattr("rentier.gateway.call_checks.REGISTRATIONS_PER_S", 1)
    monkeypatch.setattr("rentier.gateway.call_checks.steady_clock", lambda: 0)
    async with site() as (server, _):
        register = server.channel.unary_unary(METHODS["register"].path, RegisterRequest.SerializeToString)

        async def is_limited(claim):
            call = register(RegisterRequest(), metadata=[("x-forwarded-for", claim)])
            return (await failure_of(call))[1] == "RATE_LIMIT"

        assert [await is_limited(f"198.51.100.{n}, 192.0.2.1") for n in range(5)] == [False] * 4 + [True]
        assert await is_limited("192.0.2.2") == is_shared
