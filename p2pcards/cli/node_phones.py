"""This module gives a node its phone server, and logs the link by which phones come."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from p2pcards.cli.terminal.phones import draw_code
from p2pcards.cli.terminal.screen import Screen
from p2pcards.net.tasks import background
from p2pcards.node.config import NodeConfig
from p2pcards.node.service import note
from p2pcards.peer import Peer
from p2pcards.server.phones.inviter import Inviter
from p2pcards.server.phones.server import phone_server_of
from p2pcards.server.phones.standings import keep_publishing

log = logging.getLogger("p2pcards")


@asynccontextmanager
async def inviter_of_a_node(peer: Peer, config: NodeConfig) -> AsyncIterator[Inviter]:
    async with phone_server_of(peer) as server, background() as nursery:
        inviter = Inviter(peer.home, server, nursery)
        server.has_standings = config.standings
        if config.phones:
            inviter.invite_to_every_table()
        if config.standings:
            nursery.start_soon(keep_publishing, server, peer.home)
        nursery.start_soon(_keep_logging, inviter, config.log == "text")
        yield inviter


async def _keep_logging(inviter: Inviter, may_draw: bool) -> None:
    """Log the link whenever it is new. It names no table, so it holds no private invite."""
    while True:
        invitation, screen = await inviter.general_invitation(), Screen()
        note("phones", links=[way.link for way in invitation.ways])
        for warning in invitation.warnings:
            log.warning("%s", warning)
        if may_draw and invitation.ways and screen.console.is_terminal:
            draw_code(invitation.ways[0].code, screen)
        await inviter.until_moved()
