"""Addresses: other peers', and those of this machine that are worth using."""

import ipaddress
import re
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import ifaddr
import msgspec

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.net import limits
from p2pcards.text import Text
from p2pcards.wire import Record, Word

DEFAULT_PORT = 25236

IP = ipaddress.IPv4Address | ipaddress.IPv6Address
Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]


class Address(Record, frozen=True):
    """Always a number, so that no peer can make us look up a name."""

    host: Word
    port: Port

    def __post_init__(self) -> None:
        if "%" in self.host or self.ip.is_multicast or self.ip.is_unspecified:
            raise ValueError("not the address of one machine")

    @classmethod
    def of(cls, host: str, port: int) -> "Address":
        """From a socket's spelling. A scope means nothing on another machine, so it is dropped."""
        return cls(host.partition("%")[0].removeprefix("::ffff:"), port)

    @property
    def ip(self) -> IP:
        return ipaddress.ip_address(self.host)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


Addresses = Annotated[tuple[Address, ...], msgspec.Meta(max_length=limits.ADDRESSES)]


def merged(*lists: Iterable[Address]) -> tuple[Address, ...]:
    """Without repeats, best first, and within the limit."""
    return tuple(dict.fromkeys(each for some in lists for each in some))[: limits.ADDRESSES]


def split_host_port(text: str) -> tuple[str, int] | None:
    """What someone typed as HOST:PORT or as a bare address. None if it looks like neither."""
    try:
        return str(ipaddress.ip_address(text.strip("[]"))), DEFAULT_PORT
    except ValueError:
        found = re.fullmatch(r"(?:\[([^\]]+)\]|([\w.-]+)):(\d{1,9})", text)
    if found is None:
        return None
    if not 1 <= int(found[3]) <= 65535:
        raise BadInput("A port is a number from 1 to 65535.")
    return found[1] or found[2], int(found[3])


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
