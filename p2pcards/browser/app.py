"""This module is the app's peer: a phone's, which can also host a table and carry its history."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from p2pcards.browser.bots import Bots
from p2pcards.browser.driver import Save, Sockets
from p2pcards.browser.engine import Engine
from p2pcards.browser.joining import JoiningDevice
from p2pcards.browser.screen import PhoneScreen
from p2pcards.store.home import Home
from p2pcards.table import Table, Terms

if TYPE_CHECKING:
    from p2pcards.archive.answers import Archive


class AppDevice(JoiningDevice):
    """An `AppDevice` also hosts tables, and plays their bots."""

    def __init__(
        self, home: Home, sockets: Sockets, save: Save, clock: Callable[[], float]
    ) -> None:
        super().__init__(home, sockets, save, clock)
        self._bots: dict[Table, Bots] = {}

    @property
    def may_host(self) -> bool:
        return True

    def host(self, terms: Terms) -> None:
        """Open a table, unless it has a seat for a guest: a browser takes no links."""
        if terms.evening or len(terms.bots) != terms.seats - 1:
            return super().host(terms)
        table = Table.host(self._as_local(), self.seat_options, terms)
        return self._sit(table, table.id)

    def step(self) -> float:
        pause, now = super().step(), self.now
        tables = [driver.table for driver in self.drivers]
        self._bots = {table: self._bots.get(table) or Bots(table) for table in tables}
        wake_at = min((bots.step(now) for bots in self._bots.values()), default=math.inf)
        return max(0, min(pause, wake_at - now))

    def use_spare_time(self) -> bool:
        return any(bots.think() for bots in self._bots.values()) or super().use_spare_time()


class AppScreen(PhoneScreen):
    """An `AppScreen` also answers requests to export and import the history."""

    def open_archive(self) -> "Archive":
        from p2pcards.browser.backup import AppArchive

        return AppArchive(self._device, self._home, self._aside)


class AppEngine(Engine):
    """An `AppEngine` stores nothing until it is given a name, so a mere audit leaves no key."""

    device_class = AppDevice
    screen_class = AppScreen

    @property
    def may_store(self) -> bool:
        return self._device.name is not None
