"""This module is what a phone's worker calls. Each call returns at once; `work` does the rest."""

import json
import math
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Protocol, TypeVar

from p2pcards.browser.device import PhoneDevice
from p2pcards.browser.driver import Sockets
from p2pcards.browser.journal import JournalledDatabase
from p2pcards.browser.screen import PhoneScreen
from p2pcards.store.app_address import use_in_this_process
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

    device_class: type[PhoneDevice] = PhoneDevice
    screen_class: type[PhoneScreen] = PhoneScreen

    def __init__(
        self,
        shell: Shell,
        journal: Iterable[bytes],
        host: str,
        languages: str,
        table: str,
        app_address: str = "",
    ) -> None:
        """`host` is the page's, with its port, and `table` is the one in its link, if any."""
        use_in_this_process(app_address)
        self._shell = shell
        self._database = JournalledDatabase([bytes(entry) for entry in journal])
        home = Home(self._database)
        self.seed = home.identity.seed
        self._host = host
        self._saving: deque[Callable[[], None]] = deque()
        self._has_saved = False
        self._device = self.device_class(home, shell, self._save, shell.now)
        self._screen = self.screen_class(self._device, home, languages, self._device.work_out)
        self._replies: list[dict[str, Any]] = []
        self._shown_at = -math.inf
        self._device.come_back(bytes.fromhex(table))

    @property
    def may_store(self) -> bool:
        """Changes away from a table are saved only while this holds."""
        return True

    def work(self) -> float:
        """Do what is due, and return the seconds until more is. Call it after each other call."""
        pause = self._device.step()
        if self.may_store:
            self._save([], lambda: None)  # A name or a setting.
        if self._saving:
            return _TICK_SECONDS  # A screen, and a file saved from it, show only what is stored.
        if pause or self._shell.now() - self._shown_at > _BUSY_FRAME_SECONDS:
            self._show()
        if pause and self._device.use_spare_time():
            return 0
        return min(pause, _TICK_SECONDS)

    def hear(self, message: str) -> None:
        if reply := _without_waiting(self._screen.hear(message)):
            self._replies.append(reply)

    def saved(self) -> None:
        self._saving.popleft()()

    def link_made(self, link: int) -> None:
        if user := self._device.user_of(link):
            user.link_made(link, self._host)

    def frame_came(self, link: int, frame: bytes) -> None:
        if user := self._device.user_of(link):
            user.frame_came(link, bytes(frame))

    def link_lost(self, link: int) -> None:
        if user := self._device.user_of(link):
            user.link_lost(link)

    def woke(self) -> None:
        """Tell the tables that the page is in sight again, or that the network is back."""
        self._device.woke()

    def _save(self, claims: list[str], once_saved: Callable[[], None]) -> None:
        is_whole, self._has_saved = not self._has_saved, True
        if entry := self._database.whole_copy() if is_whole else self._database.next_entry():
            self._saving.append(once_saved)
            self._shell.save(entry, is_whole, json.dumps(claims))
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
