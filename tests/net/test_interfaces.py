"""Which addresses are offered to friends, on machines as each system describes them."""

import ipaddress
from types import SimpleNamespace

import ifaddr
import pytest

from p2pcards.errors import BadInput
from p2pcards.net import interfaces
from p2pcards.net.interfaces import all_interfaces, check_interface, interfaces_to_use

HYPER_V = "Hyper-V Virtual Ethernet Adapter"


def adapter(name, *ips, driver=None, up=True, flags=""):
    listed = [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name) for ip in ips]
    return name, ifaddr.Adapter(name, driver or name, listed), SimpleNamespace(isup=up, flags=flags)


LINUX = [
    adapter("lo", "127.0.0.1"),
    adapter("docker0", "172.17.0.1"),
    adapter("wg0", "10.8.0.2"),
    adapter("office", "10.9.0.2", flags="up,pointopoint"),
    adapter("eth0", "fe80::1"),
    adapter("wlan0", "fe80::2", "192.168.1.5"),
    adapter("usb0"),
]
WINDOWS = [
    adapter("Ethernet 2", "192.168.7.7", driver="Realtek USB GbE", up=False),
    adapter("Local Area Connection", "10.8.0.2", driver="TAP-Windows Adapter V9", up=False),
    adapter("Ethernet 3", "10.9.0.2", driver="PANGP Virtual Ethernet Adapter"),
    adapter("vEthernet (Default Switch)", "172.20.0.1", driver=HYPER_V),
    adapter("vEthernet (WSL (Hyper-V firewall))", "172.21.0.1", driver=f"{HYPER_V} #2"),
    adapter("vEthernet (External)", "192.168.1.5", driver=f"{HYPER_V} #3"),
]
MAC = [
    adapter("lo0", "127.0.0.1", "fe80::1"),
    adapter("utun0", "fe80::2"),
    adapter("utun1", "fe80::3", "fd12::1"),
    adapter("awdl0", "fe80::4"),
    adapter("bridge100", "192.168.64.1"),
    adapter("en0", "192.168.1.5"),
]


@pytest.fixture
def machine(monkeypatch):
    def become(adapters, routed=None):
        states = {name: state for name, _, state in adapters}
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [each for _, each, _ in adapters])
        monkeypatch.setattr(interfaces.psutil, "net_if_stats", lambda: states)
        source = routed and ipaddress.ip_address(routed)
        monkeypatch.setattr(interfaces, "_default_source", lambda: source)

    return become


def chosen(only=None):
    return [f"{each.ip} {each.kind}" for each in interfaces_to_use(only and check_interface(only))]


@pytest.mark.parametrize("routed", [None, "192.168.1.5", "10.9.0.2"])
@pytest.mark.parametrize(
    ("adapters", "offered"),
    [
        (LINUX, {"fe80::1 lan", "fe80::2 lan", "10.8.0.2 vpn", "10.9.0.2 vpn"}),
        (WINDOWS, {"10.9.0.2 vpn"}),
        (MAC, {"192.168.64.1 lan"}),
    ],
    ids=["Linux", "Windows", "Mac"],
)
def test_the_real_network_comes_first_wherever_the_default_route_goes(
    adapters, offered, routed, machine
):
    machine(adapters, routed)
    first, *others = chosen()
    assert (first, set(others)) == ("192.168.1.5 lan", offered)
    assert others == sorted(others, key=lambda each: each.endswith("vpn"))


def test_of_two_real_networks_the_default_routes_comes_first(machine):
    machine([adapter("eth0", "10.1.0.2"), adapter("wlan0", "10.2.0.2")], routed="10.2.0.2")
    assert chosen() == ["10.2.0.2 lan", "10.1.0.2 lan"]


def test_containers_are_a_last_resort_unless_the_default_route_leaves_by_one(machine):
    machine(LINUX[:2])
    assert chosen() == ["172.17.0.1 container"]
    machine(LINUX[:1])
    assert chosen() == []
    machine([*LINUX[:3], adapter("br-lan", "192.168.1.5")], routed="192.168.1.5")
    assert chosen() == ["192.168.1.5 lan", "10.8.0.2 vpn"]


def test_a_macs_own_tunnels_are_no_vpn(machine):
    machine([*MAC, adapter("utun4", "fe80::5", "100.64.0.7")])
    assert [each.name for each in all_interfaces() if each.kind == "vpn" and each.up] == ["utun4"]


def test_an_interface_is_named_by_its_address_or_either_of_its_names(machine):
    machine([*LINUX, *WINDOWS[:1]])
    assert chosen("WLAN0 ") == chosen("192.168.1.5") == ["192.168.1.5 lan"]
    assert chosen("ethernet 2") == chosen("Realtek USB GbE") == ["192.168.7.7 lan"]
    assert chosen("usb0") == []
    with pytest.raises(BadInput, match=r"127.0.0.1 \(lo\), 172.17.0.1 \(docker0\)"):
        chosen("wlan1")
