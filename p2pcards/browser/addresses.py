"""This module chooses where a phone dials a laptop, which may not have served its page.

When a table's host changes, the phone knows the new one's addresses, but not its phone server's
port. That is nearly always the usual one, so it is tried most.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from p2pcards.net.addresses import PHONE_PORTS, Address
from p2pcards.wire import Record

OWN = ""
"""This stands for the phone server of the laptop that served the page."""
_MOST_HOSTS = 3


class Places(Protocol):
    """`Places` say where to dial each laptop. A place is a text that the page's sockets read."""

    def to_try(self, key: bytes, addresses: Sequence[Address]) -> str | None:
        """Return the next place for a laptop, or None if it isn't worth dialling just now."""

    def note_answer(self, key: bytes, place: str) -> Address | None:
        """Return the address of a place that has answered, unless it is the page's own."""

    def note_loss(self, key: bytes) -> None:
        """An attempt has failed, or a link has ended."""

    def note_frame(self, frame: Record) -> None:
        """A frame has come, which may say where other laptops are."""


class PhonePorts:
    """`PhonePorts` tries a laptop's likely addresses in turn, and remembers which one answered."""

    def __init__(self) -> None:
        self._answered: dict[bytes, str] = {}
        self._attempts = Counter[bytes]()

    def to_try(self, key: bytes, addresses: Sequence[Address]) -> str:
        if key in self._answered:
            return self._answered[key]
        hosts = [*dict.fromkeys(each.host for each in addresses if ":" not in each.host)]
        usual, second, *rare = PHONE_PORTS
        places = []
        for port in rare:
            places += [] if OWN in self._answered.values() else [OWN]
            ports = usual, second, usual, port
            places += [f"{host}:{each}" for each in ports for host in hosts[:_MOST_HOSTS]]
        self._attempts[key] += 1
        return places[(self._attempts[key] - 1) % len(places)] if places else OWN

    def note_answer(self, key: bytes, place: str) -> Address | None:
        self._answered[key] = place
        return address_of(place) if place else None

    def note_loss(self, key: bytes) -> None:
        """A WebSocket costs nothing, so it is dialled as often as the table asks."""

    def note_frame(self, frame: Record) -> None:
        """The addresses that the table gives are all that a WebSocket needs."""


def address_of(place: str) -> Address:
    host, _, port = place.rpartition(":")
    return Address(host, int(port))
