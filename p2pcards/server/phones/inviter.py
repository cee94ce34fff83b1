"""This module decides when phones are invited, for the page, the terminal, nodes and the API.

They tell an `Inviter` where they sit and what their user asks for, and display its invitation. The
home remembers to which tables phones were invited, so that a restart keeps that.
"""

import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import background
from p2pcards.page.invitation import Invitation
from p2pcards.peer import Peer, TableDriver
from p2pcards.persistence.returning import EVENING_SECONDS, table_of
from p2pcards.persistence.unfinished import list_unfinished
from p2pcards.store.home import Home
from p2pcards.table import Host, MatchSetup, SavedSeat, State, Table

if TYPE_CHECKING:
    from p2pcards.server.phones.server import PhoneServer

_SETTING = "phones at"
_TABLES_REMEMBERED = 16
_LINGER_SECONDS = 600
"""The port outlasts the last need of it by this, for phones that reload an ending."""
_LOOK_SECONDS = 30

Display = Callable[["Inviter"], Awaitable[None]]
"""A `Display` keeps showing the invitation to one table."""


def _warn(error: P2PCardsError) -> None:
    logging.getLogger("p2pcards").warning("%s", error)


class Inviter:
    """An `Inviter` keeps the phone server open while a peer's tables have phones or want them."""

    def __init__(
        self,
        home: Home,
        server: "PhoneServer",
        nursery: trio.Nursery,
        on_trouble: Callable[[P2PCardsError], None] = _warn,
    ) -> None:
        """`on_trouble` hears of a failure to serve phones that nobody has just asked for."""
        self._home, self._server, self._nursery = home, server, nursery
        self._on_trouble = on_trouble
        self._invites_to_every_table = False
        self._tables: list[Table] = []
        """We sit at these now."""
        self._needed_until = -math.inf
        nursery.start_soon(self._close_when_needless)

    # What it is told.

    def attend(
        self, driver: TableDriver, asked: bool = False, display: Display | None = None
    ) -> None:
        """Invite phones if `asked`, if they were invited before, or once we take their table over.

        `display` is started at the first of those.
        """
        table, room = driver.table, driver.table.hosted
        self._nursery.start_soon(self._follow, driver)
        if room and self._invites_to_every_table:
            room.invite_phones()
        is_wanted = _is_newly_wanted(table, asked) or _was_invited(self._home, table.id)
        is_inviting = False
        try:
            self._reopen(table.id, table.is_evening)
            if room and is_wanted and takes_phones(room):
                self.invite(room)
            is_inviting = bool(room) and _was_invited(self._home, table.id)
        except P2PCardsError as error:
            if asked:
                raise
            self._on_trouble(error)
        if display and is_inviting:
            self._nursery.start_soon(display, self)
        self._nursery.start_soon(self._inherit, driver, None if is_inviting else display)

    def invite(self, room: Host) -> None:
        self._server.open()
        self._note_need()
        invited = dict.fromkeys([room.id.hex(), *_invited(self._home)])
        self._home.set(_SETTING, " ".join(list(invited)[:_TABLES_REMEMBERED]))
        self._server.expect_a_phone()
        if not room.lobby.phones:
            room.invite_phones()

    def invite_to_every_table(self) -> None:
        """Invite phones to each table that we host from now on, as a node's come and go."""
        self._invites_to_every_table = True
        self._server.open()

    def reopen_for(self, place: MatchSetup | SavedSeat) -> None:
        """Let the phones of a stored place call, though we may not be sitting there."""
        self._reopen(table_of(place), is_an_evening(place))

    # What is displayed.

    def invitation_to(self, room: Host) -> Invitation | None:
        """Return the invitation to a table that we host, if phones are invited to it."""
        if _was_invited(self._home, room.id):
            return self._server.invitation(room.id, room.secret)
        return None

    async def general_invitation(self) -> Invitation:
        """Wait until we serve phones, and return the invitation that names no table."""
        await self._server.changed.until(lambda: self._server.is_open)
        return self._server.invitation()

    async def until_moved(self) -> None:
        """Wait until phones must use other addresses."""
        ways = self._server.invitation().ways
        await self._server.changed.until(lambda: self._server.invitation().ways != ways)

    def _reopen(self, table: bytes, is_evening: bool) -> None:
        """Serve a table's phones again. Its old code may be scanned, whoever hosts it now."""
        if _was_invited(self._home, table):
            self._server.welcomes_other_pages |= is_evening
            self._server.open(as_last_time=True)
            self._note_need()

    async def _inherit(self, driver: TableDriver, display: Display | None) -> None:
        """Invite a table's phones once we have taken it over, unless it closes first."""
        table = driver.table

        def has_inherited() -> bool:
            return bool(table.hosted and table.hosted.lobby.phones and table.hosted.lobby.term)

        await driver.changed.until(lambda: table.state is State.CLOSED or has_inherited())
        if table.hosted is None:
            return
        self._server.welcomes_other_pages = True
        try:
            self.invite(table.hosted)
        except P2PCardsError as error:
            self._on_trouble(error)
            self._server.changed.notify()
            return
        if display:
            await display(self)

    # When the port closes.

    async def _follow(self, driver: TableDriver) -> None:
        """Count a table as ours until it closes here."""
        table = driver.table
        self._tables.append(table)
        await driver.changed.until(lambda: table.state is State.CLOSED)
        self._tables.remove(table)

    def _note_need(self) -> None:
        self._needed_until = trio.current_time() + _LINGER_SECONDS

    async def _close_when_needless(self) -> None:
        while True:
            await self._server.changed.until(lambda: self._server.is_open)
            await trio.sleep(_LOOK_SECONDS)
            with suppress(P2PCardsError):  # Whatever the user does next will say so.
                if self._is_needed():
                    self._note_need()
            if trio.current_time() >= self._needed_until:
                self._server.close()

    def _is_needed(self) -> bool:
        """Say whether phones may still call.

        A match or an evening that we have left unfinished counts too. Its phones may bring seals,
        and even under a new host they can reload only from our address.
        """
        home, earliest = self._home, time.time() - EVENING_SECONDS
        return (
            self._invites_to_every_table
            or any(_was_invited(home, table.id) for table in self._tables)
            or self._server.shows_a_lent_seat
            or any(has_phones(home, e.place) for e in list_unfinished(home) if e.since > earliest)
        )


@asynccontextmanager
async def inviter_at(
    peer: Peer, driver: TableDriver, asked: bool = False, display: Display | None = None
) -> AsyncIterator[Inviter | None]:
    """Attend a peer's only table. Give no inviter if phones can never come to it through us."""
    table = driver.table
    is_open = table.session is not None and table.session.info.line_up == "open"
    may_host_later = is_open and peer.network.addresses
    if not (may_host_later or _is_newly_wanted(table, asked) or _was_invited(peer.home, table.id)):
        yield None
        return
    from p2pcards.server.phones.server import phone_server_of  # Slow to import.

    async with phone_server_of(peer) as server, background() as nursery:
        inviter = Inviter(peer.home, server, nursery)
        inviter.attend(driver, asked, display)
        yield inviter


def takes_phones(room: Host) -> bool:
    return room.info.is_evening or not room.info.started


def has_phones(home: Home, place: MatchSetup | SavedSeat) -> bool:
    return _was_invited(home, table_of(place))


def is_an_evening(place: MatchSetup | SavedSeat) -> bool:
    return isinstance(place, SavedSeat) and place.shown.is_evening


def _is_newly_wanted(table: Table, asked: bool) -> bool:
    return asked and table.hosted is not None and (table.hosted.info.is_open or table.is_evening)


def _was_invited(home: Home, table: bytes) -> bool:
    return table.hex() in _invited(home)


def _invited(home: Home) -> list[str]:
    return str(home.setting(_SETTING) or "").split()
