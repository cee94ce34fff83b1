"""This module starts a peer, on the real network or on none."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import trio

from p2pcards.net.addresses import DEFAULT_PORT
from p2pcards.net.interfaces import NoNetwork
from p2pcards.net.lan import Lan
from p2pcards.net.tasks import background
from p2pcards.peer.peer import Peer
from p2pcards.store.home import Home


@dataclass(frozen=True)
class PeerOptions:
    """`PeerOptions` are the flags of every command with a peer: who we are, and where."""

    home: Path | None = None
    name: str | None = None
    interface: str | None = None
    port: int | None = None
    out: Path | None = None
    """Transcripts are written to this folder."""


@asynccontextmanager
async def open_peer(
    home: Home,
    who: PeerOptions,
    *,
    listen: bool = True,
    needs_network: bool = True,
    preferred_port: int = DEFAULT_PORT,
) -> AsyncIterator[Peer]:
    """Run a peer on the real network. Without `needs_network` it waits for one to appear."""
    default = os.environ.get("P2PCARDS_INTERFACE") or None
    with closing(Lan(home.identity, default if who.interface is None else who.interface)) as lan:
        if needs_network and not lan.interfaces:
            raise NoNetwork
        peer = Peer(home, lan, who.name, who.out)
        if listen:
            lan.listen(who.port, preferred_port)
        # Ctrl-C cancels everything at once, and tables still need their links to say goodbye.
        serving = trio.CancelScope(shield=True)

        async def serve() -> None:
            with serving:
                await peer.run()

        async with background() as nursery:
            nursery.start_soon(serve)
            try:
                yield peer
            finally:
                serving.cancel()


def offline_peer(home: Home, who: PeerOptions) -> Peer:
    """Return a peer that opens no socket, for a table of bots."""
    return Peer(home, Lan(home.identity, offline=True), who.name, who.out)
