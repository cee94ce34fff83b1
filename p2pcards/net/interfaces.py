"""This module lists this machine's addresses, and chooses those that are worth using.

No system says which adapter leads to the people in the room, so this goes by three signs: whether
an adapter is connected, what it is called, and whether the default route leaves by it. The route
alone won't do, since a VPN takes it over and a hotspot without internet may have none.
"""

import ipaddress
import re
import socket
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import ifaddr
import psutil

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.net import limits
from p2pcards.net.addresses import IP
from p2pcards.text import Text

Kind = Literal["lan", "vpn", "container", "loopback"]

_VPN = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt|ham)|vpn|wireguard|tailscale|zerotier|wintun|nordlynx"
    r"|hamachi|anyconnect|pangp|fortinet|juniper|cloudflare",
    re.I,
)
_CONTAINER = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|cni|podman|flannel|cali|vmnet|vboxnet|awdl|llw)"
    r"|hyper-v virtual|vmware|virtualbox",
    re.I,
)
# A Hyper-V switch that the user made and named. An external one holds the machine's real address.
_OWN_SWITCH = re.compile(r"vEthernet \((?!Default Switch|WSL|nat\)|Docker)", re.I)
# These may lead to a real network, or only to virtual machines. A Mac shares its connection with
# either through bridge100.
_BRIDGE = re.compile(r"vEthernet|bridge\d", re.I)
# Reserved for documentation, so only a default route leads there.
_FAR_AWAY = ("203.0.113.1", 9)
# On a network with only IPv6, a system gives itself one of these for its old programs (RFC 7335).
_STAND_INS = ipaddress.ip_network("192.0.0.0/29")


class Interface(NamedTuple):
    """An `Interface` is one address of this machine, with the adapter that holds it."""

    name: str
    number: int
    ip: IP
    kind: Kind
    up: bool = True
    """The adapter is connected. One that isn't may still hold its last address."""
    description: str = ""
    """This is Windows' other name for the adapter, which is its driver's."""

    @property
    def is_a_stand_in(self) -> bool:
        """The network has no IPv4, and no other machine can reach this address."""
        return self.ip in _STAND_INS


class NoNetwork(P2PCardsError):
    """`NoNetwork` is raised when a peer needs a network and this machine has no usable address."""

    def __init__(self) -> None:
        super().__init__(
            Text(
                "This machine is on no network.",
                in_terminal="Connect to Wi-Fi or a cable, or add --interface 127.0.0.1 to play on "
                "this machine alone.",
                in_page="Connect to Wi-Fi or a cable.",
            )
        )


def kind_of(name: str, ip: IP, description: str = "") -> Kind:
    if ip.is_loopback or name in ("lo", "lo0"):
        return "loopback"
    if _OWN_SWITCH.match(name):
        return "lan"
    # A user may rename an adapter, but not its driver.
    if _VPN.search(description or name):
        return "vpn"
    if _CONTAINER.search(description or name):
        return "container"
    return "lan"


def all_interfaces() -> list[Interface]:
    states = _states()
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            name, state = each.nice_name, states.get(each.nice_name)
            kind = kind_of(name, ip, adapter.nice_name)
            if kind == "lan" and state and "pointopoint" in state.flags:
                kind = "vpn"
            up = (state is None or state.isup) and not _is_idle_tunnel(name, ip)
            found.append(Interface(name, adapter.index or 0, ip, kind, up, adapter.nice_name))
    return found


def interfaces_to_use(only: str | None) -> list[Interface]:
    """Return the interfaces to use now. `only` is what `check_interface` returned."""
    if only is not None:
        return choose_interfaces(all_interfaces(), only)
    return choose_interfaces(all_interfaces(), None, _default_source())


def choose_interfaces(
    interfaces: Iterable[Interface], only: str | None, default_source: IP | None = None
) -> list[Interface]:
    """Return the address that the user named, or the likeliest to reach friends, best first.

    So if there is a real network with IPv4, the first has kind ``lan`` and is its address.
    """
    interfaces = list(interfaces)
    routed = {each.name for each in interfaces if each.ip == default_source}

    def merit(each: Interface) -> tuple[int, ...]:
        return (
            each.is_a_stand_in,
            each.kind != "lan",
            each.ip.version,
            each.ip.is_link_local,
            each.name not in routed,
            bool(_BRIDGE.match(each.name)),
        )

    if only is not None:
        return sorted((each for each in interfaces if _is_called(each, only)), key=merit)[:1]
    connected = []
    for each in interfaces:
        if each.kind == "container" and each.name in routed:
            each = each._replace(kind="lan")  # Whatever it is called, it leads outside.
        if each.up:
            connected.append(each)
    connected.sort(key=merit)
    # Containers' addresses repeat from machine to machine, so they are a last resort.
    useful = [each for each in connected if each.kind in ("lan", "vpn")]
    useful = useful or [each for each in connected if each.kind == "container"]
    return useful[: limits.ADDRESSES]


def for_phones(in_use: Iterable[Interface], is_named: bool) -> list[Interface]:
    """Return the real networks' IPv4 addresses, or whichever one the user named."""
    reachable = [each for each in in_use if each.ip.version == 4 and not each.is_a_stand_in]
    return [each for each in reachable if is_named or each.kind == "lan"]


def check_interface(typed: str) -> str:
    """Return an address or an adapter's name, tidied. An adapter need not have an address yet."""
    wanted = typed.strip().lower()
    interfaces = all_interfaces()
    adapters = {name.lower() for name in _states()}
    if wanted in adapters or any(_is_called(each, wanted) for each in interfaces):
        return wanted
    raise BadInput(
        "This machine has no address {given}.",
        in_terminal="Choose --interface from: {choices}.",
        given=repr(typed),
        choices=", ".join(f"{each.ip} ({each.name})" for each in interfaces),
    )


def _is_called(interface: Interface, wanted: str) -> bool:
    names = (str(interface.ip), interface.name.lower(), interface.description.lower())
    return bool(wanted) and wanted in names


def _states() -> Mapping[str, Any]:
    """Return each adapter's state, since ifaddr doesn't say which are connected."""
    try:
        return psutil.net_if_stats()
    except (OSError, RuntimeError):  # Some sandboxes won't tell.
        return {}


def _is_idle_tunnel(name: str, ip: IP) -> bool:
    """A Mac always has several tunnels for its own use, with private IPv6 addresses alone."""
    return name.startswith("utun") and ip.version == 6 and not ip.is_global


def _default_source() -> IP | None:
    """Return our address on the default route. Connecting a UDP socket only looks that up."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return ipaddress.ip_address(probe.getsockname()[0])
    except OSError:
        return None
