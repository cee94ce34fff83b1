"""This module defines the addresses at which peers listen, and reads those that people type."""

import functools
import ipaddress
import re
from collections.abc import Iterable
from typing import Annotated

import msgspec

from p2pcards.errors import BadInput
from p2pcards.net import limits
from p2pcards.wire import Record, Word

DEFAULT_PORT = 25236
PHONE_PORTS = range(DEFAULT_PORT - 1, DEFAULT_PORT - 11, -1)
"""Phone servers count down from just below the default port, as peers count up from it."""

IP = ipaddress.IPv4Address | ipaddress.IPv6Address
Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]

_parsed = functools.lru_cache(256)(ipaddress.ip_address)
"""Each lobby frame names the same few addresses again."""


class Address(Record, frozen=True):
    """An `Address` is an IP address and a port.

    It is always a number, so that no peer can make us look up a name.
    """

    host: Word
    port: Port

    def __post_init__(self) -> None:
        if "%" in self.host or self.ip.is_multicast or self.ip.is_unspecified:
            raise ValueError("not the address of one machine")

    @classmethod
    def of(cls, host: str, port: int) -> "Address":
        """Make one from a socket's spelling, less its scope, which means nothing elsewhere."""
        return cls(host.partition("%")[0].removeprefix("::ffff:"), port)

    @property
    def ip(self) -> IP:
        return _parsed(self.host)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


Addresses = Annotated[tuple[Address, ...], msgspec.Meta(max_length=limits.ADDRESSES)]


def merged(*lists: Iterable[Address]) -> tuple[Address, ...]:
    """Join lists of addresses without repeats, best first, and within the limit."""
    return tuple(dict.fromkeys(each for some in lists for each in some))[: limits.ADDRESSES]


def split_host_port(text: str) -> tuple[str, int] | None:
    """Read what someone typed as HOST:PORT or as a bare address. Return None if it is neither."""
    try:
        return str(ipaddress.ip_address(text.strip("[]"))), DEFAULT_PORT
    except ValueError:
        found = re.fullmatch(r"(?:\[([^\]]+)\]|([\w.-]+)):(\d{1,9})", text)
    if found is None:
        return None
    if not 1 <= int(found[3]) <= 65535:
        raise BadInput("A port is a number from 1 to 65535.")
    return found[1] or found[2], int(found[3])
