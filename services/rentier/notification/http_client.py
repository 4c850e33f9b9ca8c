"""Posting webhooks over HTTP."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cached_property
from ipaddress import ip_address

import httpx

from rentier.errors import UnavailableError
from rentier.notification.addresses import Address, Network, may_reach, read_networks
from rentier.notification.webhook_client import Answer, UndeliveredError
from rentier.platform.clock import system_clock
from rentier.platform.settings import Settings

# The Standard Webhooks specification advises 15 to 30 seconds.
_ANSWER_S = 30.0
# Leaves time to try a name's other addresses.
_CONNECT_S = 4.0
# A check is part of a call between services.
_CHECK_S = 1.5
_LOOK_UPS = 64


def _look_up(host: str) -> list[str]:
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError):
        return []


class HttpWebhookClient:
    """Each post has a connection of its own, so there is no pool for a slow receiver to fill."""

    def __init__(self, allowed: Sequence[Network], look_up: Callable[[str], list[str]] = _look_up) -> None:
        self._allowed, self._look_up = allowed, look_up
        # A look-up cannot be cancelled. In the loop's own few threads, slow ones would hold up the broker's too.
        self._threads = ThreadPoolExecutor(_LOOK_UPS, "webhook-names")
        self._looking: dict[str, asyncio.Future[list[str]]] = {}

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def refusal(self, url: str) -> str:
        try:
            async with asyncio.timeout(_CHECK_S):
                await self._addresses_of(_parse(url))
        except TimeoutError:
            raise UnavailableError("The webhook's host is still being looked up.") from None
        except UndeliveredError as error:
            return str(error)
        return ""

    async def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Answer:
        target = _parse(url)
        try:
            async with asyncio.timeout(_ANSWER_S):
                *others, last = await self._addresses_of(target)
                for address in others:
                    with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                        return await self._post_to(address, target, headers, body)
                return await self._post_to(last, target, headers, body)
        except TimeoutError:
            raise UndeliveredError(f"The receiver gave no answer within {_ANSWER_S:g} seconds.") from None
        except (httpx.TransportError, OSError) as error:
            raise UndeliveredError(_in_words(error)) from None

    async def _post_to(self, address: Address, url: httpx.URL, headers: Mapping[str, str], body: bytes) -> Answer:
        """To the address that was checked, since a second look-up might give another."""
        request = httpx.Request(
            "POST",
            url.copy_with(host=str(address)),
            headers={**headers, "host": url.netloc.decode(), "user-agent": "rentier", "connection": "close"},
            content=body,
            extensions={"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_S}},
        )
        # A bare transport follows no redirect, takes no proxy from the environment, and keeps no cookie.
        async with httpx.AsyncHTTPTransport(verify=self._tls) as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()  # its body may be endless
        return Answer(response.status_code, _retry_after_ms(response.headers.get("retry-after", "")))

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return ssl.create_default_context()

    async def _addresses_of(self, url: httpx.URL) -> list[Address]:
        host = url.raw_host.decode()
        try:
            addresses = [ip_address(host)]
        except ValueError:
            addresses = [ip_address(found) for found in await self._resolve(host)]
        # One sentence for both, so that nobody learns which names a private network has.
        if not addresses or not all(may_reach(address, self._allowed) for address in addresses):
            raise UndeliveredError(f"The host {host[:80]} is unknown, or neither public nor allowed by the operator.")
        return addresses

    async def _resolve(self, host: str) -> list[str]:
        """A name takes one thread, however many wait for it."""
        if host not in self._looking:
            self._looking[host] = asyncio.get_running_loop().run_in_executor(self._threads, self._look_up, host)
            self._looking[host].add_done_callback(lambda _: self._looking.pop(host))
        return await asyncio.shield(self._looking[host])


def _parse(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        parsed = httpx.URL(url)
        has_port = parsed.port is None or 0 < parsed.port < 1 << 16
        if parsed.scheme in ("http", "https") and parsed.host and has_port and not parsed.userinfo:
            return parsed
    raise UndeliveredError("A webhook's URL looks like https://HOST/PATH or http://HOST:PORT/PATH, with no password.")


def _retry_after_ms(header: str) -> int | None:
    """The header is a number of seconds, or a date."""
    with suppress(ValueError, OverflowError):
        if header.isdecimal():
            return int(header) * 1000
        date = parsedate_to_datetime(header)
        return max(0, round(date.replace(tzinfo=date.tzinfo or UTC).timestamp() * 1000) - system_clock())
    return None


def _in_words(error: BaseException) -> str:
    """The library's own words may quote the receiver, or name a file."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return "The receiver's certificate is not trusted."
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return "No connection could be made to the receiver."
    return "The receiver broke off, or did not answer in HTTP."


@asynccontextmanager
async def open_webhook_client(settings: Settings) -> AsyncIterator[HttpWebhookClient]:
    with closing(HttpWebhookClient(read_networks(settings.webhooks_allow))) as webhook_client:
        yield webhook_client
