"""This module invites phones from a terminal: the QR code, the link, and advice if none comes."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import trio

from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.net.tasks import background
from p2pcards.page.invitation import Invitation
from p2pcards.peer import Peer, TableDriver
from p2pcards.server.phones.invited import was_invited
from p2pcards.table import Host

if TYPE_CHECKING:
    from p2pcards.node.config import NodeConfig
    from p2pcards.server.phones.server import PhoneServer

_NOBODY_SECONDS = 45
_QUIET_MODULES = 2
_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}

log = logging.getLogger("p2pcards")


@asynccontextmanager
async def welcoming_phones(
    peer: Peer, driver: TableDriver, screen: Screen, asked: bool
) -> AsyncIterator[Callable[[], None] | None]:
    """Invite phones if `asked`, if they were invited before, or once we take over their table.

    It gives a way to invite them later, or to show the code again.
    """
    table, room = driver.table, driver.table.hosted
    is_new = asked and room is not None and (room.info.is_open or table.is_evening)
    was_before = was_invited(peer.home, table.id)
    if not (is_new or was_before or (table.is_evening and peer.network.addresses)):
        yield None
        return
    from p2pcards.server.phones.server import phone_server_of  # Slow to import.

    async def take_over(phone_server: "PhoneServer") -> None:
        if await phone_server.inherit_phones(driver):
            await _keep_inviting(phone_server, driver, screen)

    def invite_now() -> None:
        if (hosted := table.hosted) is None:
            raise BadInput("Only the host can invite phones, while it takes guests.")
        _invite(phone_server, hosted)
        show_invitation(
            phone_server.invitation(hosted.id, hosted.secret), screen, bool(hosted.secret)
        )

    async with phone_server_of(peer) as phone_server, background() as nursery:
        if was_before:
            phone_server.open(as_last_time=True)
            phone_server.welcomes_other_pages = table.is_evening
        if room and (is_new or was_before) and (table.is_evening or not room.info.started):
            _invite(phone_server, room)
            nursery.start_soon(_keep_inviting, phone_server, driver, screen)
        elif table.is_evening:
            nursery.start_soon(take_over, phone_server)
        yield invite_now


def _invite(phone_server: "PhoneServer", room: Host) -> None:
    phone_server.invite_to(room.id)
    room.invite_phones()


@asynccontextmanager
async def serving_phones(
    peer: Peer, config: "NodeConfig"
) -> AsyncIterator[Callable[[TableDriver], Awaitable[None]]]:
    """Serve a node's phones. Its tables are public and come and go, so its link names none.

    It gives what the node must run beside each table.
    """
    from p2pcards.server.phones.server import attend_phones, phone_server_of
    from p2pcards.server.phones.standings import keep_publishing

    async def attend(driver: TableDriver) -> None:
        if config.phones and (host := driver.table.hosted):
            host.invite_phones()
        await attend_phones(phone_server, driver)

    async def keep_logging() -> None:
        while True:
            invitation, screen = phone_server.invitation(), Screen()
            log.info("phones", extra={"fields": {"links": [way.link for way in invitation.ways]}})
            for warning in invitation.warnings:
                log.warning("%s", warning)
            if config.log == "text" and invitation.ways and screen.console.is_terminal:
                _draw(invitation.ways[0].code, screen)
            await _until_moved(phone_server)

    async with phone_server_of(peer) as phone_server, background() as nursery:
        if config.phones:
            phone_server.has_standings = config.standings
            phone_server.open()
            nursery.start_soon(keep_logging)
        if config.standings:
            nursery.start_soon(keep_publishing, phone_server, peer.home)
        yield attend


def show_invitation(invitation: Invitation, screen: Screen, is_private: bool) -> None:
    for warning in invitation.warnings:
        screen.say(warning, style="yellow")
    if not invitation.ways:
        return
    best, *others = invitation.ways
    _draw(best.code, screen)
    if is_private:
        screen.say("Phones scan this code, or open its link:")
    else:
        screen.say("Phones scan this code, or type {address}. Its link:", address=best.address)
    screen.write(best.link)
    for way in others:
        screen.say("For phones on the network of {adapter}:", style="dim", adapter=way.adapter)
        screen.write(way.link, "dim")


async def _keep_inviting(phone_server: "PhoneServer", driver: TableDriver, screen: Screen) -> None:
    while (room := driver.table.hosted) and (room.info.is_evening or not room.info.started):
        show_invitation(phone_server.invitation(room.id, room.secret), screen, bool(room.secret))
        with trio.move_on_after(_NOBODY_SECONDS):
            await _until_moved(phone_server)
            continue
        if (
            driver.table.hosted
            and not driver.table.match
            and (what_to_try := phone_server.invitation().what_to_try)
        ):
            screen.say("No phone has come yet.", style="yellow")
            for advice in what_to_try:
                screen.write("- " + screen.tr(advice))
        await _until_moved(phone_server)


async def _until_moved(phone_server: "PhoneServer") -> None:
    ways = phone_server.invitation().ways
    await phone_server.changed.until(lambda: phone_server.invitation().ways != ways)


def _draw(code: tuple[str, ...], screen: Screen) -> None:
    """Print a QR code, two rows to a line. Light modules are the ink, to suit a dark screen."""
    margin = "1" * _QUIET_MODULES
    inked = [margin + row.translate(str.maketrans("01", "10")) + margin for row in code]
    blank = ["1" * len(inked[0])] * _QUIET_MODULES
    rows = [*blank, *inked, *blank, blank[0]]
    try:
        "".join(_HALVES.values()).encode(screen.console.encoding)
    except UnicodeError:
        return  # The link will have to do.
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        line = "".join(_HALVES[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        screen.write(line, "bright_white on black")
