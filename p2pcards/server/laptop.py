"""This module has the `Device` of a page whose peer runs on a computer, under trio."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.lan import Lan
from p2pcards.net.tasks import Signal, background
from p2pcards.page.device import Device
from p2pcards.page.settings import Settings
from p2pcards.peer import Finder, Peer, TableDriver, give_up, list_unfinished, locate
from p2pcards.persistence.practice import PracticeInHome
from p2pcards.persistence.returning import note_leaving, note_sitting, table_of
from p2pcards.store.database import StoreError
from p2pcards.table import Found, MatchSetup, SavedSeat, Terms, Unfinished

T = TypeVar("T")


class Laptop(Device):
    """A `Laptop` does what a page asks with a whole `Peer`, and signals each change."""

    def __init__(self, peer: Peer, nursery: trio.Nursery) -> None:
        settings = Settings.decode(peer.home.setting("page"))
        super().__init__(peer.home.identity.key, settings, PracticeInHome(peer.home))
        self.peer, self.home = peer, peer.home
        self.link_signer = peer.home.link_signer
        self.changed = Signal()
        self.finder = Finder(peer.network, self.changed)
        self._nursery = nursery
        self._one_audit = trio.CapacityLimiter(1)
        peer.changed.parent = self.changed
        self.home.on_damage = self.note_trouble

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

    @property
    def of_another_version(self) -> int:
        return len(self.finder.of_another_version)

    @property
    def has_a_twin(self) -> bool:
        return self.finder.has_met(self.key)

    def unfinished(self) -> list[Unfinished]:
        return list_unfinished(self.home)

    def rename(self, name: str) -> None:
        self.peer.rename(name)

    def store_settings(self) -> None:
        self.home.set("page", self.settings.encode())

    def host(self, terms: Terms) -> None:
        driver = self.peer.host(terms, self.seat_options)
        self._sit(driver, driver.table.id)

    def approach(self, found: Found, watching: bool) -> None:
        enter = self.peer.watch if watching else self.peer.join
        self._sit(enter(found, self.seat_options), found.info.id)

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

    def resume(self, place: MatchSetup | SavedSeat) -> None:
        self._sit(self.peer.resume(place, self.seat_options), table_of(place))

    def give_up(self, place: MatchSetup | SavedSeat) -> None:
        give_up(self.home, place)
        self._nursery.start_soon(self.peer.tell_of_giving_up, place)

    async def work_out(self, job: Callable[[], T]) -> T:
        return await trio.to_thread.run_sync(job, abandon_on_cancel=True)

    async def audit_aside(self, job: Callable[[], T]) -> T:
        return await trio.to_thread.run_sync(job, abandon_on_cancel=True, limiter=self._one_audit)

    def _sit(self, driver: TableDriver, table: bytes) -> None:
        async def stay() -> None:
            try:
                await driver.run()
            except Exception as error:
                self.note_trouble(error, driver.table)
            if not self.table:
                with suppress(StoreError):  # The table's own write has said so.
                    note_leaving(self.home, table)
            self.changed.notify()

        self.require_free()
        note_sitting(self.home, table)
        self.sit_at(driver.table)
        driver.changed.parent = self.changed
        self._nursery.start_soon(stay)


@asynccontextmanager
async def open_laptop(
    peer: Peer, make: Callable[[Peer, trio.Nursery], Laptop] = Laptop
) -> AsyncIterator[Laptop]:
    async with background() as nursery:
        laptop = make(peer, nursery)
        nursery.start_soon(laptop.finder.run)
        yield laptop
