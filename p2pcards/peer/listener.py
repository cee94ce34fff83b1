"""Answers every incoming link: from a running table if it is for one, and else from the home."""

from collections.abc import Callable

import trio

from p2pcards import wire
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, first_of
from p2pcards.peer.driver import TableDriver
from p2pcards.peer.storage import setup_of
from p2pcards.store.home import Home
from p2pcards.table.frames import (
    Attach,
    Browse,
    CallBack,
    CalledBack,
    Request,
    Sit,
    Start,
    Tables,
    Watch,
)
from p2pcards.table.mesh import hand_over

_EARLY_SECONDS = 1.0
"""Others may hear of a match a moment before we do."""


class Listener:
    def __init__(self, home: Home, network: Network) -> None:
        self._home, self._network = home, network
        self._running: dict[TableDriver, object] = {}
        """Each table, and all that others could see of it when it was last noted."""
        self._changed = Signal()

    def note(self, driver: TableDriver) -> None:
        table = driver.table
        if not driver.is_running:
            del self._running[driver]
            self._changed.notify()
        elif self._running.get(driver) != (seen := (table.state, table.info, table.live_matches)):
            self._running[driver] = seen
            self._changed.notify()

    async def serve(self, link: Link, holds_a_seat: Callable[[], None]) -> None:
        with trio.fail_after(limits.HANDSHAKE_SECONDS):
            request = await link.receive(Request)
        match request:
            case Browse(secret):
                await first_of(link.idle, lambda: self._list_tables(link, secret))
            case CallBack(port):
                await link.last_word(CalledBack(await self._reaches(link, port)))
            case Sit() if missed := self._missed_start(link.key, request):
                await link.last_word(missed)
            case Sit() | Watch() | Attach():
                await self._pass_to_table(link, request, holds_a_seat)

    async def _pass_to_table(
        self, link: Link, request: Sit | Watch | Attach, holds_a_seat: Callable[[], None]
    ) -> None:
        def its_driver() -> TableDriver | None:
            return next((each for each in self._running if each.table.answers(request)), None)

        if isinstance(request, Attach):
            with trio.move_on_after(_EARLY_SECONDS):
                await self._changed.until(its_driver)
        if driver := its_driver():
            await driver.links.serve(link, request, holds_a_seat)
        elif isinstance(request, Attach):
            await self._hand_over(link, request.match)
        else:
            await link.refuse("gone")

    async def _list_tables(self, link: Link, secret: bytes) -> None:
        told = None
        while True:
            change = self._changed.next()
            listings = (driver.table.listing(secret) for driver in self._running)
            infos = sorted(filter(None, listings), key=lambda info: info.started)
            tables = Tables(tuple(infos[: wire.MAX_ITEMS]))
            if tables != told:
                told = tables
                await link.send(tables)
            await change.wait()

    def _missed_start(self, key: bytes, sit: Sit) -> Start | None:
        """From the home, since a guest may ask before we have resumed the match."""
        for stored in self._home.matches(only_open=True):
            if key in stored.charter.keys:
                start = setup_of(stored, self._home).start_missed_by(key, sit)
                if start:
                    return start
        return None

    async def _hand_over(self, link: Link, match: bytes) -> None:
        stored = self._home.match(match)
        if stored is None or stored.open or link.key not in stored.charter.keys:
            return await link.refuse("gone")
        messages = list(map(wire.encode, self._home.messages(match)))
        own_seat = stored.charter.keys.index(self._home.identity.key)
        *frames, last = hand_over(messages, [own_seat])
        for frame in frames:
            await link.send(frame)
        return await link.last_word(last)

    async def _reaches(self, link: Link, port: int) -> bool:
        """Only ever the caller's own address, so that we can't be aimed at anyone else."""
        try:
            async with await self._network.dial([Address(link.address.host, port)], link.key):
                return True
        except LinkError:
            return False
