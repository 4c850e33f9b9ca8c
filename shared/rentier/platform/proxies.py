"""Finds a visitor's address, by which limits are counted, behind any proxies that the operator trusts."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from rentier.errors import InputError

FORWARDED_FOR = "x-forwarded-for"
LOOPBACK = "127.0.0.1,::1"
# One subscriber is given this much of IPv6, and can use any address in it.
_SUBSCRIBER_BITS = 64
_WITH_A_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


class TrustedProxies:
    """`setting` is networks with commas, `none`, or `*` for whoever connects but no proxy before that."""

    def __init__(self, setting: str) -> None:
        parts = {part.strip() for part in setting.split(",")} - {"", "none"}
        self._trusts_any_peer = "*" in parts
        try:
            self._networks = [ip_network(part) for part in parts - {"*"}]
        except ValueError as error:
            raise InputError(
                f"RENTIER_TRUSTED_PROXIES takes addresses and networks with commas, such as 10.1.0.0/16: {error}."
            ) from None

    def visitor(self, peer: str, forwarded_for: Iterable[str]) -> str:
        """Each proxy appends its own peer, and a visitor can write anything before that. So it reads from the end."""
        if (address := _parse(peer)) is None:
            return peer
        if self._trusts_any_peer or self._trusts(address):
            for entry in reversed(",".join(forwarded_for).split(",")):
                if (earlier := _parse(entry)) is None:
                    break
                if not self._trusts(address := earlier):
                    break
        if isinstance(address, IPv6Address):
            return str(IPv6Network((int(address), _SUBSCRIBER_BITS), strict=False))
        return str(address)

    def _trusts(self, address: IPv4Address | IPv6Address) -> bool:
        return any(address in network for network in self._networks)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    parts = _WITH_A_PORT.fullmatch(text := text.strip())
    try:
        address = ip_address(parts[1] or parts[2] if parts else text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
