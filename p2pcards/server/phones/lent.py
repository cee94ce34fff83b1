"""This module lends seats to browsers that can't run the engine. The laptop holds their cards.

Each is a whole peer inside this process, with its keys in a home of its own under ``lent/``. Its
only network is a pipe to our listener. The phone is its screen, and is known by the key with
which it signs its link.
"""

import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
import trio

from p2pcards.browser.offer import read_offer
from p2pcards.browser.screen import PhoneScreen
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.names import as_lent, checked_name, unmarked
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError, Violation
from p2pcards.net.link import Link
from p2pcards.net.network import Handler, attend
from p2pcards.net.tasks import Signal, background, first_of
from p2pcards.peer import Peer
from p2pcards.persistence.returning import place_to_return_to
from p2pcards.server.laptop import Laptop
from p2pcards.server.phones.faults import contained
from p2pcards.server.phones.lent_homes import LentHomes
from p2pcards.server.phones.usage import Usage
from p2pcards.server.tab import keep_showing
from p2pcards.store.home import Home
from p2pcards.table import Found, TableRefused, Terms
from p2pcards.text.safety import MAX_NAME

_ABSENCE_SECONDS = 5.0
"""A seat with no screen then stops, so the table sees it as away. Its screen brings it back."""
_LAST_VIEW_SECONDS = 0.3
_COMMAND_SECONDS = 0.03
"""Lent seats' commands are this far apart, since each may cost the laptop a write to its disk."""
_WAITING_COMMANDS = 32
_LONGEST_NAME = MAX_NAME - len(as_lent(""))
_HERE = Address("127.0.0.1", 1)
"""A link must come from somewhere. Nobody is ever told to dial this."""


class _Pipe:
    """A `_Pipe` is a lent seat's network: a socket pair to its lender's listener, and no more."""

    addresses: tuple[Address, ...] = ()
    sightings: Mapping[bytes, tuple[Address, ...]] = {}

    def __init__(self, own_key: bytes, lender: Peer, nursery: trio.Nursery) -> None:
        self.changed = Signal()
        self._own_key, self._lender, self._nursery = own_key, lender, nursery

    async def dial(self, addresses: Sequence[Address], key: bytes | None) -> Link:
        if key != self._lender.home.identity.key:
            raise LinkError("no address answered")
        try:
            ours, theirs = map(trio.SocketStream, trio.socket.socketpair())
        except OSError:
            raise LinkError("no address answered") from None
        self._nursery.start_soon(self._answer, Link(theirs, _HERE, self._own_key))
        link = Link(ours, _HERE, key)
        link.frame_limit = limits.FRAME_BYTES
        return link

    async def run(self, handler: Handler) -> None:
        await trio.sleep_forever()

    async def _answer(self, link: Link) -> None:
        with contained():
            async with link:
                await attend(link, self._lender.listener.serve, lambda: None)


class _LentSeat(Laptop):
    """A `_LentSeat` takes a stranger's commands, so it can sit only at its lender's tables."""

    screen = "phone"

    def __init__(self, peer: Peer, nursery: trio.Nursery, lender: Peer) -> None:
        super().__init__(peer, nursery)
        self._lender = lender
        self._approached: list[Found] = []

    @property
    def nearby(self) -> list[Found]:
        """This is only the latest table that was asked for, as on a phone with its own engine."""
        return self._approached

    @property
    def name(self) -> str | None:
        name = super().name
        return name and unmarked(name)

    def rename(self, name: str) -> None:
        name = unmarked(checked_name(name))
        if len(name) > _LONGEST_NAME:
            raise BadInput(
                "While the laptop holds your cards, your name has room for {n} characters. "
                "Shorten it.",
                n=_LONGEST_NAME,
            )
        super().rename(as_lent(name))

    def host(self, terms: Terms) -> None:
        raise P2PCardsError("Only a computer can open a table.")

    def seek(self, wanted: str, watching: bool) -> None:
        found = read_offer(wanted)
        listed = self._lender.listener.tables(found.invite.secret).tables
        if not any(info.id == found.info.id == found.invite.table for info in listed):
            raise TableRefused("gone")
        if found.invite.host != self._lender.home.identity.key:
            raise P2PCardsError("Another laptop hosts that table now. Scan its code.")
        if not watching:
            self.rename(self.name or "")  # With no name it would take its lender's, and no mark.
        self._approached = [found]
        self.approach(found, watching)


@dataclass
class _Running:
    """A `_Running` is a lent seat whose peer is up, with the one tab that shows it."""

    seat: _LentSeat
    screens: Usage = field(default_factory=Usage)
    newer_tab: Signal = field(default_factory=Signal)
    must_stop: trio.Event = field(default_factory=trio.Event)
    has_stopped: trio.Event = field(default_factory=trio.Event)


class LentSeats:
    """`LentSeats` starts a peer for each phone that borrows a seat, and limits their number."""

    def __init__(self, lender: Peer, nursery: trio.Nursery) -> None:
        self._lender, self._nursery = lender, nursery
        self._running: dict[bytes, _Running] = {}
        self._homes = LentHomes(lender.home.folder) if lender.home.folder else None
        self._opening, self._pacing = trio.Lock(), trio.StrictFIFOLock()
        self._one_audit = trio.CapacityLimiter(1)

    @property
    def shows_one_that_has_played(self) -> bool:
        homes = self._homes
        return homes is not None and any(map(homes.has_played, map(homes.folder_of, self._running)))

    async def attend(self, link: Link, holds_a_seat: Callable[[], None]) -> None:
        with trio.fail_after(limits.HANDSHAKE_SECONDS):
            greeting = await link.receive_body()
        try:
            languages, secret = msgspec.json.decode(greeting, type=tuple[str, str])
            knows_a_table = bool(self._lender.listener.tables(bytes.fromhex(secret)).tables)
        except (ValueError, RecursionError):
            raise Violation("a frame is malformed") from None
        async with self._opening:
            running = await self._seat_of(link.key, may_be_new=knows_a_table)
        if running is None:
            await link.refuse("full" if knows_a_table else "gone")
            return

        async def count_as_seated() -> None:
            await running.seat.changed.until(lambda: running.seat.table)
            holds_a_seat()
            await trio.sleep_forever()

        link.frame_limit = limits.FRAME_BYTES
        running.newer_tab.notify()
        replaced = running.newer_tab.next()
        with running.screens.counted():
            await first_of(
                lambda: self._be_its_screen(link, running.seat, languages),
                count_as_seated,
                running.must_stop.wait,
                replaced.wait,
            )
        if replaced.is_set():
            await link.refuse("other tab")

    async def see_off(self) -> None:
        """Give each screen time to get its match's last view model before the program ends."""
        if self._running:
            await trio.sleep(_LAST_VIEW_SECONDS)

    async def _seat_of(self, key: bytes, may_be_new: bool) -> _Running | None:
        if running := self._running.get(key):
            if not running.must_stop.is_set():
                return running
            await running.has_stopped.wait()
        if self._homes is None:
            return None
        in_use = {running.seat.home.folder for running in self._running.values()}
        with contained():
            is_known = self._homes.folder_of(key).exists()
            may_open = is_known or (may_be_new and self._homes.make_room(in_use))
            if may_open and await self._make_room_to_run():
                await self._nursery.start(self._keep, key, self._homes)
        return self._running.get(key)

    async def _make_room_to_run(self) -> bool:
        """Make room for one more seat. Past the limit, the oldest that is at no table gives way."""
        if len(self._running) < limits.LENT_SEATS:
            return True
        for running in self._running.values():
            if running.seat.table is None:
                running.must_stop.set()
                await running.has_stopped.wait()
                return True
        return False

    async def _keep(self, key: bytes, homes: LentHomes, task_status: trio.TaskStatus[None]) -> None:
        try:
            with contained():
                with Home.open(folder := homes.folder_of(key)) as home:
                    await self._run_seat(key, home, task_status)
                homes.delete_if_empty(folder)
        finally:
            if running := self._running.pop(key, None):
                running.must_stop.set()
                running.has_stopped.set()

    async def _run_seat(self, key: bytes, home: Home, task_status: trio.TaskStatus[None]) -> None:
        peer = Peer(home, _Pipe(home.identity.key, self._lender, self._nursery))
        peer.is_lent = True
        async with background() as nursery:
            nursery.start_soon(peer.run)
            seat = _LentSeat(peer, nursery, self._lender)
            if place := place_to_return_to(home):
                seat.resume(place)
            running = self._running[key] = _Running(seat)
            task_status.started()
            forsaken = partial(running.screens.until_idle_for, _ABSENCE_SECONDS)
            await first_of(running.must_stop.wait, forsaken)
            running.must_stop.set()

    async def _be_its_screen(self, link: Link, seat: _LentSeat, languages: str) -> None:
        aside = partial(trio.to_thread.run_sync, abandon_on_cancel=True, limiter=self._one_audit)
        screen = PhoneScreen(seat, seat.home, languages, aside)
        waiting, heard = deque[bytes](), Signal()

        async def send(message: Mapping[str, Any]) -> None:
            await link.send_body(json.dumps(message).encode())

        async def keep_listening() -> None:
            """Listen apart from obeying, since an audit must not stop the heartbeat."""
            while (
                len(waiting) <= _WAITING_COMMANDS and sum(map(len, waiting)) <= limits.FRAME_BYTES
            ):
                waiting.append(await link.receive_body())
                heard.notify()
            raise Violation("too many frames")

        async def keep_obeying() -> None:
            while True:
                await heard.until(lambda: waiting)
                async with self._pacing:
                    await trio.sleep(_COMMAND_SECONDS)
                reply = await screen.hear(waiting.popleft())
                seat.changed.notify()
                if reply:
                    await send(reply)

        await first_of(
            lambda: keep_showing(screen.viewer, seat.changed, send), keep_listening, keep_obeying
        )
