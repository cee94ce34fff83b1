"""This machine's addresses, and which of them are worth using."""

import ipaddress
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

import ifaddr

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.net import limits
from p2pcards.net.addresses import IP
from p2pcards.text import Text

Kind = Literal["lan", "vpn", "container", "loopback"]

_VPN = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt|ham)|vpn|wireguard|tailscale|zerotier|wintun|nordlynx", re.I
)
_CONTAINER = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|cni|podman|flannel|cali|vmnet|vboxnet|awdl|llw)"
    r"|hyper-v|vmware|virtualbox",
    re.I,
)


class Interface(NamedTuple):
    """One address of this machine."""

    name: str
    number: int
    ip: IP
    kind: Kind


class NoNetwork(P2PCardsError):
    def __init__(self) -> None:
        super().__init__(
            Text(
                "This machine is on no network. Connect to Wi-Fi or a cable, or add "
                "--interface 127.0.0.1 to play on this machine alone."
            )
        )


def kind_of(name: str, ip: IP) -> Kind:
    if ip.is_loopback or name in ("lo", "lo0"):
        return "loopback"
    return "vpn" if _VPN.search(name) else "container" if _CONTAINER.search(name) else "lan"


def all_interfaces() -> list[Interface]:
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            kind = kind_of(adapter.nice_name, ip)
            found.append(Interface(adapter.nice_name, adapter.index or 0, ip, kind))
    return found


def choose_interfaces(interfaces: Iterable[Interface], only: str | None) -> list[Interface]:
    """The address that the user named, or else the likeliest to reach friends, best first."""
    if only is not None:
        return [interface for interface in interfaces if str(interface.ip) == only]
    by_merit = sorted(interfaces, key=lambda i: (i.kind != "lan", i.ip.version, i.ip.is_link_local))
    # Containers' addresses repeat from machine to machine, so they are a last resort.
    useful = [interface for interface in by_merit if interface.kind in ("lan", "vpn")]
    useful = useful or [interface for interface in by_merit if interface.kind == "container"]
    return useful[: limits.ADDRESSES]


def check_interface(typed: str) -> str:
    """The address as `choose_interfaces` takes it, given an address or an interface's name."""
    interfaces = all_interfaces()
    for interface in interfaces:
        if typed.strip().lower() in (str(interface.ip), interface.name.lower()):
            return str(interface.ip)
    raise BadInput(
        "This machine has no address {given}. Choose --interface from: {choices}.",
        given=ascii(typed),
        choices=", ".join(str(interface.ip) for interface in interfaces),
    )
