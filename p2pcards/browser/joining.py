"""This module takes the app from a scanned code to a seat at a laptop's table.

The app asks a laptop only for the frames that any peer would, and words them itself. It takes no
page, preview or secret from one.
"""

from collections.abc import Callable
from typing import Literal

from p2pcards import wire
from p2pcards.browser.device import PhoneDevice
from p2pcards.browser.driver import LinkUser, Save, Sockets, link_numbers
from p2pcards.browser.laptops import Laptops
from p2pcards.browser.offer import ScannedLink, read_link
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.net.errors import LinkError
from p2pcards.net.frames import read_frame
from p2pcards.page.joining import Joining
from p2pcards.store.home import Home
from p2pcards.table import Browse, Found, LocalPeer, SavedSeat, Table, TableInfo, Tables

_LOOK_SECONDS = 0.5


class _Browsing:
    """A `_Browsing` keeps a link to the laptop whose code was scanned, and lists its tables."""

    def __init__(self, scanned: ScannedLink, sockets: Sockets, laptops: Laptops) -> None:
        self.scanned = scanned
        self.tables: list[Found] | None = None
        """This is None while the laptop has not answered."""
        self.has_failed = False
        self.may_resume = True
        """A scan takes the player back to a seat only once, in case that fails."""
        self.number: int | None = None
        self._sockets, self._laptops = sockets, laptops
        self._place = ""

    def keep_dialling(self) -> None:
        if self.number is None and (place := self._laptops.to_try(self.scanned.key, ())):
            self.number, self._place = next(link_numbers), place
            self._sockets.dial(self.number, self.scanned.key, place)

    def hang_up(self) -> None:
        if self.number is not None:
            self._sockets.hang_up(self.number, False)
            self.link_lost(self.number)

    def link_made(self, number: int, page_host: str) -> None:
        self._laptops.note_answer(self.scanned.key, self._place)
        self._sockets.send(number, wire.encode(Browse(self.scanned.secret)))

    def frame_came(self, number: int, body: bytes) -> None:
        try:
            listed: Tables = read_frame(body, Tables)
        except LinkError:
            return self.hang_up()
        self._laptops.note_frame(listed)
        scanned = self.scanned
        infos = [info for info in listed.tables if info.id == scanned.table] or listed.tables
        at = (scanned.address,)
        self.tables = [Found.listed(info, scanned.secret, scanned.key, at) for info in infos]
        self.has_failed = False
        return None

    def link_lost(self, number: int) -> None:
        self._laptops.note_loss(self.scanned.key)
        self.number, self.tables, self.has_failed = None, None, True

    @property
    def state(self) -> Literal["calling", "no answer", "listed", "table gone"]:
        if self.tables is None:
            return "no answer" if self.has_failed else "calling"
        is_there = self.scanned.table in (b"", *(found.info.id for found in self.tables))
        return "listed" if is_there else "table gone"


class JoiningDevice(PhoneDevice):
    """A `JoiningDevice` was served by no laptop, and reaches those whose codes it scans."""

    places: Laptops

    def __init__(
        self, home: Home, sockets: Sockets, save: Save, clock: Callable[[], float]
    ) -> None:
        super().__init__(home, sockets, save, clock)
        self.places = Laptops(home, clock)
        self._browsing: _Browsing | None = None

    def scan(self, link: str) -> None:
        scanned, table = read_link(link), self.table
        if table and (table.hosted or scanned.table not in (b"", table.id)):
            raise P2PCardsError("That code is for another table. Leave this one first.")
        self.places.note_scan(scanned.key, scanned.fingerprint, scanned.address)
        self.forget_scan()
        self.trouble = None
        self._browsing = _Browsing(scanned, self._sockets, self.places)
        if table and table.gateway == scanned.key:
            self._browsing = None  # The table dials that laptop itself.
        for driver in self.drivers:
            driver.dial_again(scanned.key)

    def forget_scan(self) -> None:
        if self._browsing:
            self._browsing.hang_up()
            self._browsing = None

    @property
    def joining(self) -> Joining | None:
        if (browsing := self._browsing) is None:
            return None
        scanned = browsing.scanned
        lacking = [found.info.id.hex() for found in self.nearby if not _can_play(found.info)]
        port = scanned.address.port
        return Joining(scanned.key.hex(), port, scanned.page, browsing.state, lacking)

    @property
    def nearby(self) -> list[Found]:
        return (self._browsing and self._browsing.tables) or []

    def seek(self, wanted: str, watching: bool) -> None:
        self.scan(wanted)

    def step(self) -> float:
        if self._browsing:
            self._follow_the_scan(self._browsing)
        pause = super().step()
        return min(pause, _LOOK_SECONDS) if self._browsing else pause

    def user_of(self, link: int) -> LinkUser | None:
        if self._browsing and self._browsing.number == link:
            return self._browsing
        return super().user_of(link)

    def woke(self) -> None:
        self.places.start_afresh()
        super().woke()

    def _as_local(self) -> LocalPeer:
        me = super()._as_local()
        me.uses_app = True
        return me

    def _follow_the_scan(self, browsing: _Browsing) -> None:
        """List the laptop's tables until the player sits, so that a refusal leaves them listed."""
        if self.table and _is_settled(self.table):
            return self.forget_scan()
        browsing.keep_dialling()
        if not (browsing.may_resume and browsing.tables is not None):
            return None
        if table := self.table:
            if any(f.info.id == table.id and f.invite.host != table.gateway for f in self.nearby):
                table.leave()  # Its host has changed while we were away. The seat is kept.
            return None
        browsing.may_resume = False
        try:
            self._take_up_a_seat()
        except P2PCardsError as error:
            self.note_trouble(error)
        return None

    def _take_up_a_seat(self) -> None:
        """Go back to a seat that the player has at a listed table, by way of its present host."""
        places = [each.place for each in self.unfinished() if each.needs_its_player]
        for found in self.nearby:
            for place in places:
                if place.is_at(found):
                    is_seated = isinstance(place, SavedSeat)
                    return self.approach(found, False) if is_seated else self.resume(place)
        return None


def _is_settled(table: Table) -> bool:
    """Say whether a table needs no code any more: it is our own, or its host has answered."""
    return table.session is None or not table.session.is_dialling


def _can_play(info: TableInfo) -> bool:
    try:
        find_game(info.game, info.rules)(info.seats, info.options)
    except BadInput:
        return False
    return True
