"""Answers every incoming link: from a running table if it is for one, and else from the home."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from p2pcards import wire
from p2pcards.keeping.storage import setup_of, store, tickets_in
from p2pcards.match.messages import Junk, authenticate
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.frames import Refusal
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, first_of
from p2pcards.peer.driver import TableDriver
from p2pcards.peer.running import RunningTables
from p2pcards.store.home import Home
from p2pcards.table import calls
from p2pcards.table.admission import may_attach
from p2pcards.table.evening.frames import Evening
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
    WhoKeeps,
)
from p2pcards.table.mesh import hand_over
from p2pcards.table.writes import AmendTicket

_EARLY_SECONDS = 1.0
"""Others may hear of a match a moment before we do."""


class Listener:
    def __init__(
        self, home: Home, network: Network, running: RunningTables, home_changed: Signal
    ) -> None:
        self._home, self._network = home, network
        self._running, self._home_changed = running, home_changed

    async def serve(self, link: Link, holds_a_seat: Callable[[], None]) -> None:
        with trio.fail_after(limits.HANDSHAKE_SECONDS):
            request = await link.receive(Request)
        match request:
            case Browse(secret):
                await first_of(
                    link.idle, lambda: self.keep_listing(secret, link.send, link.version)
                )
            case WhoKeeps():
                await link.last_word(self._evening_kept_here(request) or Refusal("gone"))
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
            for each in self._running:
                each.table.note_call(link.key, request)
            with trio.move_on_after(_EARLY_SECONDS):
                await self._running.changed.until(its_driver)
        if driver := its_driver():
            await driver.links.serve(link, request, holds_a_seat)
        elif isinstance(request, Attach):
            await self._answer_from_home(link, request)
        else:
            await link.refuse("gone")

    def tables(self, secret: bytes, version: int = 2) -> Tables:
        """The public ones, or those of this secret."""
        listings = (driver.table.listing(secret) for driver in self._running)
        if version == 1:  # One that it couldn't decode would spoil the whole list.
            listings = (info and info.for_link_1() for info in listings)
        infos = sorted(filter(None, listings), key=lambda info: info.started)
        return Tables(tuple(infos[: wire.MAX_ITEMS]))

    async def keep_listing(
        self, secret: bytes, tell: Callable[[Tables], Awaitable[None]], version: int = 2
    ) -> None:
        """Now, and at each change."""
        told = None
        while True:
            change = self._running.changed.next()
            tables = self.tables(secret, version)
            if tables != told:
                told = tables
                await tell(tables)
            await change.wait()

    def _evening_kept_here(self, question: WhoKeeps) -> Evening | None:
        for table in (driver.table for driver in self._running):
            listed = table.listing(question.secret)
            if listed and listed.id == question.table and table.stay:
                return table.stay.evening
        return None

    def _missed_start(self, key: bytes, sit: Sit) -> Start | None:
        """From the home, since a guest may ask before we have resumed the match."""
        for stored in self._home.matches(only_open=True):
            setup = setup_of(stored, self._home) if key in stored.charter.keys else None
            start = setup and setup.start_missed_by(key, sit)
            if start:
                return start
        return None

    async def _answer_from_home(self, link: Link, request: Attach) -> None:
        stored = self._home.match(request.match)
        if stored is None:
            return await link.refuse(self._answer_unknown_call(link.key))
        setup = setup_of(stored, self._home)
        has_ended = not stored.open or stored.losers is not None or stored.forfeit is not None
        if not (setup and has_ended and may_attach(setup, link.key, request)):
            return await link.refuse("gone")
        done = [] if stored.open else [own.seat for own in setup.own_seats]
        messages = []
        for signed in self._home.messages(request.match):
            with suppress(Junk):  # A damaged one would end the link before we had said `done`.
                authenticate(signed, stored.charter, request.match)
                messages.append(wire.encode(signed))
            await trio.lowlevel.checkpoint()
        *frames, last = hand_over(messages, done)
        for frame in frames:
            await link.send(frame)
        return await link.last_word(last)

    def _answer_unknown_call(self, key: bytes) -> str:
        tables = [driver.table for driver in self._running]
        tickets = [ticket for ticket, _ in tickets_in(self._home)]
        sitting_at = {table.info.id for table in tables if table.info}
        if dealt_in := calls.ticket_dealt_in(key, tickets, sitting_at):
            store(self._home, AmendTicket(dealt_in))
            self._home_changed.notify()
        charters = [stored.charter for stored in self._home.matches(only_open=True)]
        charters += [match.charter for table in tables for match in table.live_matches]
        return calls.refusal_for(key, tickets, charters)

    async def _reaches(self, link: Link, port: int) -> bool:
        """Only ever the caller's own address, so that we can't be aimed at anyone else."""
        try:
            async with await self._network.dial([Address(link.address.host, port)], link.key):
                return True
        except LinkError:
            return False
