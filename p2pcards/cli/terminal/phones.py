"""This module shows phones' invitation in a terminal: its code, its link, and what to try."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

import trio

from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.page.invitation import Invitation
from p2pcards.peer import Peer, TableDriver
from p2pcards.server.phones.inviter import Inviter, inviter_at, takes_phones
from p2pcards.table import Host, Table

_NOBODY_SECONDS = 45
_QUIET_MODULES = 2
_LIGHT, _DARK = "0", "1"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


@asynccontextmanager
async def welcoming_phones(
    peer: Peer, driver: TableDriver, screen: Screen, asked: bool
) -> AsyncIterator[Callable[[], None] | None]:
    """Show the invitation whenever there is one, and give the typed command that asks for it."""
    display = partial(_keep_showing, driver.table, screen)
    async with inviter_at(peer, driver, asked, display) as inviter:
        yield partial(_invite_now, driver.table, screen, inviter) if inviter else None


def show_invitation(invitation: Invitation, screen: Screen, is_private: bool) -> None:
    for warning in invitation.warnings:
        screen.say(warning, style="yellow")
    if not invitation.ways:
        return
    best, *others = invitation.ways
    draw_code(best.code, screen)
    if is_private:
        screen.say("Phones scan this code, or open its link:")
    else:
        screen.say("Phones scan this code, or type {address}. Its link:", address=best.address)
    screen.write(best.link)
    for way in others:
        screen.say("For phones on the network of {adapter}:", style="dim", adapter=way.adapter)
        screen.write(way.link, "dim")


def _invite_now(table: Table, screen: Screen, inviter: Inviter) -> None:
    if (room := table.hosted) is None:
        raise BadInput("Only the host can invite phones, while it takes guests.")
    inviter.invite(room)
    _show(room, screen, inviter)


def _show(room: Host, screen: Screen, inviter: Inviter) -> None:
    if invitation := inviter.invitation_to(room):
        show_invitation(invitation, screen, is_private=bool(room.secret))


async def _keep_showing(table: Table, screen: Screen, inviter: Inviter) -> None:
    while room := table.hosted:
        invitation = inviter.invitation_to(room)
        if takes_phones(room) or (invitation and invitation.has_moved):
            _show(room, screen, inviter)
        with trio.move_on_after(_NOBODY_SECONDS):
            await inviter.until_moved()
            continue
        invitation = inviter.invitation_to(room)
        is_waiting = table.hosted and takes_phones(room) and not table.match
        if is_waiting and invitation and invitation.what_to_try:
            screen.say("No phone has come yet.", style="yellow")
            for advice in invitation.what_to_try:
                screen.write("- " + screen.tr(advice))
        await inviter.until_moved()


def draw_code(code: tuple[str, ...], screen: Screen) -> None:
    """Print a QR code. Without colours we can't set the background, so there is one for each."""
    console = screen.console
    try:
        "".join(_HALVES.values()).encode(console.encoding)
    except UnicodeError:
        return  # The link will have to do.
    if console.color_system and not console.no_color:
        _draw(code, screen, ink=_LIGHT, style="bright_white on black")
        return
    screen.say("For a light background:")
    _draw(code, screen, ink=_DARK)
    screen.say("For a dark background:")
    _draw(code, screen, ink=_LIGHT)


def _draw(code: tuple[str, ...], screen: Screen, ink: str, style: str = "") -> None:
    """Print two rows to a line. The modules of the shade `ink` get the text's colour."""
    margin = _LIGHT * _QUIET_MODULES
    blank = [_LIGHT * (len(code) + 2 * _QUIET_MODULES)] * _QUIET_MODULES
    rows = [*blank, *(margin + row + margin for row in code), *blank, blank[0]]
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        pairs = zip(upper, lower, strict=True)
        screen.write("".join(_HALVES[top == ink, bottom == ink] for top, bottom in pairs), style)
