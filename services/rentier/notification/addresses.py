"""Decides which addresses a webhook may reach. Anybody can make one, so the operator's own network is closed."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

from rentier.errors import InputError

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
_ISATAP = (b"\x00\x00\x5e\xfe", b"\x02\x00\x5e\xfe")
# Some or all releases of Python take these for global.
_SPECIAL = (
    IPv4Network("192.0.0.0/24"),  # protocol assignments
    IPv4Network("192.88.99.0/24"),  # 6to4 relays
    IPv4Network("168.63.129.16/32"),  # on Azure, the machine's own host
    IPv6Network("2001::/23"),  # protocol assignments, Teredo among them
    IPv6Network("2002::/16"),  # 6to4
    IPv6Network("3fff::/20"),  # documentation
)


def read_networks(setting: str | None) -> list[Network]:
    try:
        return [ip_network(part.strip()) for part in (setting or "").split(",") if part.strip()]
    except ValueError as error:
        raise InputError(f"RENTIER_WEBHOOKS_ALLOW takes networks such as 10.1.0.0/16, with commas: {error}.") from None


def may_reach(address: Address, allowed: Sequence[Network]) -> bool:
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return _is_public(address) or any(address in network for network in allowed)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        embedded = IPv4Address(address.packed[12:])
        if address in _NAT64:
            return _is_public(embedded)
        if address not in _UNICAST or (address.packed[8:12] in _ISATAP and not _is_public(embedded)):
            return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)
