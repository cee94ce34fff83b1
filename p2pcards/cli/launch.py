"""This module starts the player's peer, serves its page, and opens that in a browser."""

import sys
from functools import partial
from pathlib import Path

import trio

from p2pcards.cli.interrupts import until_interrupted
from p2pcards.cli.invocation import as_typed
from p2pcards.cli.language import language
from p2pcards.cli.logs import log_to_stderr
from p2pcards.net.tasks import background
from p2pcards.peer import Peer, PeerOptions, open_peer
from p2pcards.server.club.from_lobby import LobbysClub, home_beside
from p2pcards.server.laptop import open_laptop
from p2pcards.server.local.inviting import InvitingLaptop
from p2pcards.server.local.routes import site
from p2pcards.server.local.serving import serve_locally
from p2pcards.server.phones.server import phone_server_of
from p2pcards.store.home import Home
from p2pcards.translator import Translator


def launch(
    open_browser: bool, home: Path | None, name: str | None, port: int | None, interface: str | None
) -> None:
    """Run until Ctrl-C. `port` and `interface` are the peer's: the page is on loopback alone."""

    async def run() -> None:
        with Home.open(home) as opened:
            async with open_peer(
                opened, PeerOptions(home, name, interface, port), needs_network=False
            ) as peer:
                await _serve_page(peer, open_browser, interface)

    log_to_stderr()
    trio.run(until_interrupted, run)


async def _serve_page(peer: Peer, open_browser: bool, interface: str | None) -> None:
    assert peer.home.folder is not None
    tr = Translator(language())
    async with (
        phone_server_of(peer) as phone_server,
        open_laptop(peer, partial(InvitingLaptop, phone_server)) as laptop,
        background() as nursery,
    ):
        laptop.arguments = as_typed(sys.argv[1:])
        laptop.club = LobbysClub(
            home_beside(peer.home.folder), interface, nursery, laptop.changed, laptop.note_trouble
        )
        page = await serve_locally(site(laptop), nursery)
        print(tr("Your card table is at {link}", link=page.link))
        print(tr("Keep this window open while you play. Ctrl-C stops it."), flush=True)
        if open_browser:
            await page.open_in_a_browser()
        await trio.sleep_forever()
