"""This module answers incoming links, whether or not they are for a running table."""

import hmac
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import trio
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.match.messages import Junk, authenticate
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.frames import Refusal
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, first_of
from p2pcards.peer.driver import RunningTables, TableDriver
from p2pcards.persistence.storage import evening_at, results_at, saved_seats_in, setup_of, store
from p2pcards.store.home import Home
from p2pcards.table.admission import may_attach
from p2pcards.table.frames import (
    Attach,
    Browse,
    CallBack,
    CalledBack,
    LobbyRequest,
    Request,
    Tables,
)
from p2pcards.table.lobby.exchange import parts_of_result
from p2pcards.table.play.mesh import whole_log_frames
from p2pcards.table.saved_seat import SavedSeat
from p2pcards.table.writes import AmendSavedSeat
from p2pcards.wire import Record

_EARLY_SECONDS = 1.0
"""Others may hear of a match a moment before we do."""


class Listener:
    """A `Listener` passes each incoming link to its table, or else answers it from the home."""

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
                await first_of(link.idle, lambda: self.keep_listing(secret, link.send))
            case CallBack(port):
                await link.last_word(CalledBack(await self._reaches(link, port)))
            case _:
                await self._pass_to_table(link, request, holds_a_seat)

    async def _pass_to_table(
        self, link: Link, request: LobbyRequest | Attach, holds_a_seat: Callable[[], None]
    ) -> None:
        def its_driver() -> TableDriver | None:
            return next((each for each in self._running if each.table.answers(request)), None)

        if isinstance(request, Attach):
            with trio.move_on_after(_EARLY_SECONDS):
                await self._running.changed.until(its_driver)
        if driver := its_driver():
            return await driver.links.serve(link, request, holds_a_seat)
        if isinstance(request, Attach):
            *frames, last = await self._match_from_home(link.key, request)
        else:
            *frames, last = self._table_from_home(request)
        for frame in frames:
            await link.send(frame)
        return await link.last_word(last)

    def tables(self, secret: bytes) -> Tables:
        """List the public tables, or those of this secret."""
        listings = (driver.table.listing(secret) for driver in self._running)
        infos = sorted(filter(None, listings), key=lambda info: info.started)
        return Tables(tuple(infos[: wire.MAX_ITEMS]))

    async def keep_listing(self, secret: bytes, tell: Callable[[Tables], Awaitable[None]]) -> None:
        """Call `tell` with the tables now, and at each change."""
        told = None
        while True:
            change = self._running.changed.next()
            tables = self.tables(secret)
            if tables != told:
                told = tables
                await tell(tables)
            await change.wait()

    def _table_from_home(self, request: LobbyRequest) -> Sequence[Record]:
        """Answer for a table that we aren't running.

        The results come first: they show that whoever closed the table had a part in it.
        """
        evening, saved_seat = (
            evening_at(self._home, request.table),
            self._saved_seat_at(request.table),
        )
        if evening and evening.closed and hmac.compare_digest(evening.secret, request.secret):
            results = sorted(results_at(self._home, request.table), key=lambda each: each.number)
            parts = (part for result in results for part in parts_of_result(result))
            return [*parts, evening.closed, Refusal("closed")]
        may_return = saved_seat and hmac.compare_digest(saved_seat.invite.secret, request.secret)
        return [Refusal("away" if may_return else "gone")]

    async def _match_from_home(self, key: bytes, request: Attach) -> Sequence[Record]:
        stored = self._home.match(request.match)
        if stored is None:
            return [Refusal(self._answer_unknown_call(key, request.table))]
        setup = setup_of(stored, self._home)
        has_ended = not stored.open or stored.losers is not None or stored.forfeit is not None
        if not (setup and has_ended and may_attach(setup, key, request)):
            return [Refusal("gone")]
        # Or two homes that each hold every seal would keep it open for each other.
        needs_more = stored.open and stored.verdict != "fair"
        done = [] if needs_more else [own.seat for own in setup.own_seats]
        messages = []
        for signed in self._home.messages(request.match):
            with suppress(Junk):  # A damaged one would end the link before we had said `done`.
                authenticate(signed, stored.charter, request.match)
                messages.append(wire.encode(signed))
            await trio.lowlevel.checkpoint()
        return whole_log_frames(request.match, messages, done)

    def _answer_unknown_call(self, caller: bytes, table: bytes) -> str:
        """The caller stops waiting at "never sat", so we say that only if we surely never will."""
        saved_seat = self._saved_seat_at(table)
        if saved_seat is None or not (saved_seat.is_ready or saved_seat.is_node):
            return "never sat"
        is_sitting = any(driver.table.id == table for driver in self._running)
        if saved_seat.invite.host == caller and saved_seat.status != "dealt in" and not is_sitting:
            store(self._home, AmendSavedSeat(replace(saved_seat, status="dealt in")))
            self._home_changed.notify()
        return "gone"

    def _saved_seat_at(self, table: bytes) -> SavedSeat | None:
        return next(
            (saved_seat for saved_seat, _ in saved_seats_in(self._home) if saved_seat.id == table),
            None,
        )

    async def _reaches(self, link: Link, port: int) -> bool:
        """Dial back only the caller's own address, so that we can't be aimed at anyone else."""
        try:
            async with await self._network.dial([Address(link.address.host, port)], link.key):
                return True
        except LinkError:
            return False
