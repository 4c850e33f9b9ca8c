"""Posting, always to a receiver of the test's own. Names are looked up in a table."""

import ssl
from contextlib import closing

import pytest

from rentier.notification import http_client
from rentier.notification.addresses import read_networks
from rentier.notification.http_client import HttpWebhookClient
from rentier.notification.webhook_client import UndeliveredError
from tests.notifications.receiver import ALLOWED, HANG_UP, NEVER, receiving
from tests.support.certificates import make_certificate


@pytest.fixture
def looked_up():
    return []


@pytest.fixture
def webhook_client(looked_up):
    def look_up(host):
        looked_up.append(host)
        return {"hooks.test": ["127.0.0.1"]}.get(host, [])

    with closing(HttpWebhookClient(read_networks(ALLOWED), look_up)) as webhook_client:
        yield webhook_client


async def test_a_name_is_looked_up_once_for_each_post_and_stays_in_the_request(webhook_client, looked_up):
    async with receiving() as receiver:
        for _ in range(2):
            assert await webhook_client.post(f"http://hooks.test:{receiver.port}/a?b=c", {"x": "y"}, b"{}") == (
                204,
                None,
            )
    assert looked_up == ["hooks.test"] * 2
    post = receiver.posts[0]
    assert (post.path, post.headers["host"], post.headers["x"]) == ("/a?b=c", f"hooks.test:{receiver.port}", "y")


async def test_no_redirect_is_followed_and_no_proxy_is_used(webhook_client, monkeypatch):
    async with receiving(lambda post: 307) as receiver, receiving() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert await webhook_client.post(receiver.url, {}, b"{}") == (307, None)
    assert (len(receiver.posts), proxy.posts) == (1, [])


async def test_a_receiver_that_is_no_longer_allowed_gets_nothing():
    with closing(HttpWebhookClient([], lambda host: [])) as webhook_client:
        async with receiving() as receiver:
            assert "neither public nor allowed" in await webhook_client.refusal(receiver.url)
            with pytest.raises(UndeliveredError, match="neither public nor allowed"):
                await webhook_client.post(receiver.url, {}, b"{}")
    assert receiver.posts == []


async def test_a_certificate_must_be_trusted_and_be_for_the_host_that_was_named(webhook_client, tmp_path, monkeypatch):
    certificate, key = make_certificate(tmp_path / "receiver")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    async with receiving(tls=tls) as receiver:
        with (
            closing(HttpWebhookClient(read_networks(ALLOWED))) as wary,
            pytest.raises(UndeliveredError, match="trust"),
        ):
            await wary.post(receiver.url, {}, b"{}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert await webhook_client.post(receiver.url, {}, b"{}") == (204, None)
        with pytest.raises(UndeliveredError, match="certificate is not trusted"):
            await webhook_client.post(f"https://hooks.test:{receiver.port}", {}, b"{}")
    assert len(receiver.posts) == 1


@pytest.mark.parametrize(("answer", "words"), [(NEVER, "no answer within"), (HANG_UP, "broke off"), ("x", "in HTTP")])
async def test_a_post_without_an_answer_fails_in_words(webhook_client, monkeypatch, answer, words):
    monkeypatch.setattr(http_client, "_ANSWER_S", 0.05 if answer == NEVER else 60)
    async with receiving(lambda post: answer) as receiver:
        with pytest.raises(UndeliveredError, match=words):
            await webhook_client.post(receiver.url, {}, b"{}")


@pytest.mark.parametrize(
    ("header", "wait_ms"),
    [
        ("120", 120_000),
        ("Thu, 01 Jan 1970 00:01:40 GMT", 90_000),
        ("Thu Jan  1 00:01:40 1970", 90_000),
        ("Thu, 01 Jan 1970 00:00:01 GMT", 0),
        *((nonsense, None) for nonsense in ("-1", "soon", "9" * 5000, "Thu, 99 Jan 99999999999999999999 00:00:00 GMT")),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_retry_after_is_read_as_seconds_or_as_a_date(webhook_client, monkeypatch, header, wait_ms):
    monkeypatch.setattr(http_client, "system_clock", lambda: 10_000)
    async with receiving(lambda post: (503, header)) as receiver:
        assert await webhook_client.post(receiver.url, {}, b"{}") == (503, wait_ms)


async def test_what_is_no_url_of_a_known_host_is_refused(webhook_client):
    wrong = ["", "hooks.test", "ftp://hooks.test", "http://", "http://a:b@hooks.test", "http://hooks.test:99999"]
    for url in [*wrong, "http://hooks.test:x", "http://xn--/", "http://hooks.test/\n", "http://[::1"]:
        assert "looks like https://" in await webhook_client.refusal(url), url
    assert "is unknown" in await webhook_client.refusal("https://other.test/")
    assert await webhook_client.refusal("https://hooks.test/") == ""
