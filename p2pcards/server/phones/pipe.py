"""This module is the network of a lent seat, which can dial its lender and nobody else."""

from collections.abc import Mapping, Sequence

import trio

from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.link import Link
from p2pcards.net.network import Handler, attend
from p2pcards.net.tasks import Signal
from p2pcards.peer import Peer
from p2pcards.server.phones.faults import contained

_HERE = Address("127.0.0.1", 1)
"""A link must come from somewhere. Nobody is ever told to dial this."""


class Pipe:
    """A `Pipe` links a lent seat to its lender's listener through a socket pair in this process."""

    addresses: tuple[Address, ...] = ()
    sightings: Mapping[bytes, tuple[Address, ...]] = {}

    def __init__(self, own_key: bytes, lender: Peer, nursery: trio.Nursery) -> None:
        self.changed = Signal()
        self._own_key, self._lender, self._nursery = own_key, lender, nursery

    async def dial(self, addresses: Sequence[Address], key: bytes | None) -> Link:
        if key != self._lender.home.identity.key:
            raise LinkError("no address answered")
        try:
            ours, theirs = map(trio.SocketStream, trio.socket.socketpair())
        except OSError:
            raise LinkError("no address answered") from None
        self._nursery.start_soon(self._answer, Link(theirs, _HERE, self._own_key))
        link = Link(ours, _HERE, key)
        link.frame_limit = limits.FRAME_BYTES
        return link

    async def run(self, handler: Handler) -> None:
        await trio.sleep_forever()

    async def _answer(self, link: Link) -> None:
        with contained():
            async with link:
                await attend(link, self._lender.listener.serve, lambda: None)
