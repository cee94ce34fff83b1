"""This module says what a peer needs of a network. `Lan` is the real one."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Protocol

from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.net.link import Link
from p2pcards.net.tasks import Signal

Handler = Callable[[Link, Callable[[], None]], Awaitable[None]]
"""A handler serves an incoming link, and calls its second argument once that holds a seat."""


async def attend(link: Link, handler: Handler, holds_a_seat: Callable[[], None]) -> None:
    """Serve an incoming link, and tell it if it breaks the protocol."""
    try:
        await handler(link, holds_a_seat)
    except Violation as violation:
        logging.getLogger("p2pcards").debug("Refused %s: %s", link.address, violation)
        await link.refuse("violation")


class Network(Protocol):
    """A `Network` lets a peer find others by their keys, dial them, and accept their links."""

    changed: Signal
    """Our addresses or the sightings changed, or the machine woke, so it is worth redialling."""

    @property
    def addresses(self) -> tuple[Address, ...]:
        """We listen at these addresses."""

    @property
    def sightings(self) -> Mapping[bytes, tuple[Address, ...]]:
        """Discovery says that each key is at these addresses. That is only a hint."""

    async def dial(self, addresses: Sequence[Address], key: bytes | None) -> Link:
        """Return a link to whichever address first proves this key, or raise `LinkError`."""

    async def run(self, handler: Handler) -> None:
        """Accept links and keep up discovery, until cancelled."""
