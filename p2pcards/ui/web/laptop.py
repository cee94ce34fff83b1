"""The `Device` of a page on the player's own computer: a whole `Peer`, on trio."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.lan import Lan
from p2pcards.net.tasks import Signal, background
from p2pcards.peer import Finder, Peer, TableDriver, give_up, list_unfinished, locate
from p2pcards.table import Found, MatchSetup, Table, Terms, Ticket, Unfinished
from p2pcards.ui.page.device import Device
from p2pcards.ui.page.settings import Settings

T = TypeVar("T")


class Laptop(Device):
    def __init__(self, peer: Peer, nursery: trio.Nursery) -> None:
        super().__init__(peer.home.identity.key, Settings.decode(peer.home.setting("page")))
        self.peer, self.home = peer, peer.home
        self.changed = Signal()
        self.finder = Finder(peer.network, self.changed)
        self._nursery = nursery
        self._stay = trio.CancelScope()

    @property
    def name(self) -> str | None:
        return self.peer.name if self.home.setting("name") else None

    @property
    def now(self) -> float:
        return trio.current_time()

    @property
    def is_offline(self) -> bool:
        return isinstance(self.peer.network, Lan) and not self.peer.network.interfaces

    @property
    def nearby(self) -> list[Found]:
        return self.finder.tables

    @property
    def unreachable(self) -> int:
        return len(self.finder.unreachable)

    def unfinished(self) -> list[Unfinished]:
        return list_unfinished(self.home)

    def rename(self, name: str) -> None:
        self.peer.rename(name)

    def store_settings(self) -> None:
        self.home.set("page", self.settings.encode())

    def host(self, terms: Terms) -> None:
        self._sit(self.peer.host(terms, self.seat_options))

    def approach(self, found: Found, watching: bool) -> None:
        enter = self.peer.watch if watching else self.peer.join
        self._sit(enter(found, self.seat_options))

    def seek(self, wanted: str, watching: bool) -> None:
        async def search() -> None:
            try:
                self.approach(await locate(self.peer.network, wanted, watching), watching)
            except P2PCardsError as error:
                self.note_trouble(error)
            self.is_seeking = False
            self.changed.notify()

        self.is_seeking, self.trouble = True, None
        self._nursery.start_soon(search)

    def resume(self, place: MatchSetup | Ticket) -> None:
        self._sit(self.peer.resume(place, self.seat_options))

    def give_up(self, place: MatchSetup | Ticket) -> None:
        give_up(self.home, place)

    def leave(self) -> None:
        self._stay.cancel()

    async def work_out(self, job: Callable[[], T]) -> T:
        return await trio.to_thread.run_sync(job, abandon_on_cancel=True)

    def _sit(self, driver: TableDriver) -> None:
        self.require_free()
        driver.changed.parent = self.changed
        self.table, self.trouble, self._stay = driver.table, None, trio.CancelScope()
        self._nursery.start_soon(self._stay_at, driver)

    async def _stay_at(self, driver: TableDriver) -> None:
        try:
            with self._stay:
                await driver.run()
                await trio.sleep_forever()  # The last position stays up until the player leaves.
            self._tidy_after(driver.table)
        except Exception as error:
            self.note_trouble(error)
        self.table = None
        self.changed.notify()

    def _tidy_after(self, table: Table) -> None:
        """Don't offer back a match that is over, or a seat that was given up before the start."""
        if table.match and table.match.is_over:
            self.home.close_match(table.match.id)
        elif table.info and not table.match:
            self.home.drop_ticket(table.info.id)


@asynccontextmanager
async def open_laptop(peer: Peer) -> AsyncIterator[Laptop]:
    async with background() as nursery:
        laptop = Laptop(peer, nursery)
        nursery.start_soon(laptop.finder.run)
        yield laptop
