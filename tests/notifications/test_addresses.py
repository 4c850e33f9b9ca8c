"""Which addresses a webhook may have. Nothing here is looked up or contacted."""

from ipaddress import ip_address

import pytest

from rentier.errors import InputError
from rentier.notification.addresses import may_reach, read_networks

NOT_PUBLIC = {
    "this machine": "127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 ::1 :: 168.63.129.16",
    "private": "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fc00::1 fd12::1 fec0::1",
    "link-local": "169.254.1.1 fe80::1 fe80::1%eth0",
    "many at once": "224.0.0.1 233.252.0.1 255.255.255.255 ff02::1 ff0e::1",
    "reserved": "192.0.0.100 192.0.2.1 192.88.99.1 198.18.0.1 240.0.0.1 2001:db8::1 3fff::1 100::1 5f00::1",
    "mapped": "::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:169.254.1.1",
    "embedded": "::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::a00:1 2002:a00:1:: 2001::1 2a00::5efe:a00:1",
}


def reaches(address, setting=None):
    return may_reach(ip_address(address), read_networks(setting))


@pytest.mark.parametrize("addresses", NOT_PUBLIC.values(), ids=NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(addresses):
    assert [address for address in addresses.split() if reaches(address)] == []


def test_a_public_address_is_taken_in_any_form():
    public = "11.0.0.1 172.32.0.1 100.128.0.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1"
    assert [address for address in public.split() if not reaches(address)] == []


def test_the_operator_allows_just_the_networks_that_they_name():
    asked = ["10.1.2.3", "::ffff:10.1.2.3", "::1", "11.0.0.1", "10.2.0.1", "127.0.0.1", "64:ff9b::10.1.2.3"]
    assert [address for address in asked if reaches(address, "10.1.0.0/16, ::1,")] == asked[:4]


@pytest.mark.parametrize("setting", ["intranet", "10.0.0.1/8", "10.0.0.0/33"])
def test_a_setting_that_is_no_list_of_networks_is_named(setting):
    with pytest.raises(InputError, match="RENTIER_WEBHOOKS_ALLOW"):
        read_networks(setting)
