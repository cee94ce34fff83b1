"""What a host is told about networks and firewalls that no test can have."""

from ipaddress import ip_address

import pytest

from p2pcards.net.addresses import Address
from p2pcards.net.interfaces import Interface, choose_interfaces, for_phones
from p2pcards.peer.doctor import Checkup, LinkAttempt, diagnose
from p2pcards.server.phones import advice

WIFI = Interface("en0", 1, ip_address("192.168.1.5"), "lan")


def test_a_hotspots_stand_in_address_is_offered_to_nobody():
    stand_in, real = (WIFI._replace(ip=ip_address(ip)) for ip in ("192.0.0.2", "2001:db8::2"))
    in_use = choose_interfaces([stand_in, real], None, stand_in.ip)
    assert in_use[0] == real
    assert for_phones(in_use, False) == []
    [warning] = advice.warnings(in_use, False, has_runtime=True)
    assert "only IPv6" in str(warning)
    assert advice.warnings([*in_use, WIFI], False, has_runtime=True) == []


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_windows_alone_is_told_of_block_rules_and_public_networks(system, monkeypatch):
    blocked = LinkAttempt(Address("192.168.1.6", 25236), seen=True, reached=True)
    findings = diagnose(Checkup([WIFI], port=25236, system=system, attempts=[blocked]))
    monkeypatch.setattr("sys.platform", system)
    for texts in ([each.text for each in findings], advice.what_to_try(25235, False)):
        said = " ".join(map(str, texts))
        assert ("wf.msc" in said) == ("public networks" in said) == (system == "win32")


def test_safaris_two_obstacles_are_named():
    assert "Not Secure Connection Warning" in " ".join(map(str, advice.what_to_try(25235, False)))
    assert "Private Relay" in " ".join(map(str, advice.what_to_try(25235, True)))
