"""This module is what a phone's worker calls. Each call returns at once; `work` does the rest."""

import json
import math
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Protocol, TypeVar

from p2pcards.browser.device import PhoneDevice
from p2pcards.browser.driver import Driver, Sockets
from p2pcards.browser.journal import JournalledDatabase
from p2pcards.browser.screen import PhoneScreen
from p2pcards.match.hands import warm_up
from p2pcards.net.addresses import Address
from p2pcards.store.home import Home

T = TypeVar("T")

_BUSY_FRAME_SECONDS = 0.25
"""While there is work to do, a view model is built only this often."""
_TICK_SECONDS = 1.0
"""The page is updated this often even with no input, since the time waited grows."""


class Shell(Sockets, Protocol):
    """A `Shell` is the browser, as ``frontend/phone/engine/shell.js`` offers it."""

    def now(self) -> float: ...

    def save(self, entry: bytes, is_whole: bool, claims: str) -> None:
        """Add to the journal, with claims in JSON. Saves end in order, each in `Engine.saved`.

        If one fails, the shell stops the engine for good.
        """

    def show(self, message: str) -> None:
        """Send a JSON message to the page."""


class Engine:
    """An `Engine` is a phone's whole peer: its home, its device, and its end of the page."""

    def __init__(
        self, shell: Shell, journal: Iterable[bytes], host: str, languages: str, table: str
    ) -> None:
        """`host` is the page's, with its port, and `table` is the one in its link, if any."""
        self._shell = shell
        self._database = JournalledDatabase([bytes(entry) for entry in journal])
        home = Home(self._database)
        self.seed = home.identity.seed
        ip, _, port = host.rpartition(":")
        self._laptop = Address(ip, int(port))
        self._saving: deque[Callable[[], None]] = deque([lambda: None])
        shell.save(self._database.whole_copy(), True, "[]")
        self._device = PhoneDevice(home, shell, self._save, shell.now)
        self._screen = PhoneScreen(self._device, home, languages, self._device.work_out)
        self._replies: list[dict[str, Any]] = []
        self._shown_at = -math.inf
        self._device.come_back(bytes.fromhex(table))

    def work(self) -> float:
        """Do what is due, and return the seconds until more is. Call it after each other call."""
        pause = self._device.step()
        if entry := self._database.next_entry():  # A name or a setting.
            self._saving.append(lambda: None)
            self._shell.save(entry, False, "[]")
        if self._saving:
            return _TICK_SECONDS  # A screen, and a file saved from it, show only what is stored.
        if pause or self._shell.now() - self._shown_at > _BUSY_FRAME_SECONDS:
            self._show()
        if pause and self._device.table:
            warm_up()
        return min(pause, _TICK_SECONDS)

    def hear(self, message: str) -> None:
        if reply := _without_waiting(self._screen.hear(message)):
            self._replies.append(reply)

    def saved(self) -> None:
        self._saving.popleft()()

    def link_made(self, link: int) -> None:
        if driver := self._driver_of(link):
            driver.link_made(link, self._laptop)

    def frame_came(self, link: int, frame: bytes) -> None:
        if driver := self._driver_of(link):
            driver.frame_came(link, bytes(frame))

    def link_lost(self, link: int) -> None:
        if driver := self._driver_of(link):
            driver.link_lost(link)

    def woke(self) -> None:
        """Tell the tables that the page is in sight again, or that the network is back."""
        for driver in self._device.drivers:
            driver.table.network_changed(())

    def _driver_of(self, link: int) -> Driver | None:
        return next((each for each in self._device.drivers if link in each.links), None)

    def _save(self, claims: list[str], once_saved: Callable[[], None]) -> None:
        if entry := self._database.next_entry():
            self._saving.append(once_saved)
            self._shell.save(entry, False, json.dumps(claims))
        else:
            once_saved()

    def _show(self) -> None:
        replies, self._replies = self._replies, []
        for message in filter(None, [self._screen.viewer.news(), *replies]):
            self._shell.show(json.dumps(message))
        self._shown_at = self._shell.now()


def _without_waiting(job: Coroutine[Any, Any, T]) -> T:
    """Run a command to its end. It is a coroutine for a laptop's sake, and never waits here."""
    try:
        job.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise AssertionError("an order waited for something")
